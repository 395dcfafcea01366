import random
random.seed(42)
b = {"rock": "scissors", "paper": "rock", "scissors": "paper"}
u = input("Your pick (rock/paper/scissors)? ")
if u not in b:
    print("Bad pick")
else:
    c = random.choice(list(b))
    print("Computer's pick:", c)
    print("Tie game" if u == c else "You win" if b[u] == c else "Computer wins")
