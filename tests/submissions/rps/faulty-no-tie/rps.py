import random
while True:
    u = input("Rock, paper, scissors? ").lower()
    if u not in ("rock", "paper", "scissors"):
        print("Not allowed")
        continue
    c = random.choice(("rock", "paper", "scissors"))
    print("I chose", c)
    if u[0] + c[0] in ("rs", "pr", "sp"):
        print("You got me, you win")
    else:
        print("Ha, I win")
    if input("Again? y/n ") != "y":
        break
