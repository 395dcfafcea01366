import random
while True:
    u = input("[R]ock, [P]aper or [S]cissors? ").upper()
    if u not in ("R", "P", "S"):
        print("Please choose a letter")
        continue
    n = random.randint(0, 2)
    print("I choose:", ["Rock", "Scissors", "Paper"][n])
    print(["Tie!", "You win!", "I win!"][("RPS".index(u) - n) % 3])
    if input("Again? (y/n) ") != "y":
        break
