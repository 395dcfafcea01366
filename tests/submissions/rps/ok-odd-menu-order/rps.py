import random
menu = {"1": "scissors", "2": "paper", "3": "rock"}
for k in menu:
    print(k + ") " + menu[k])
pick = input("Number: ")
if pick not in menu:
    exit("Only 1, 2 or 3.")
other = random.choice("123")
print("Your opponent went with", menu[other])
if pick == other:
    print("Stalemate.")
elif pick + other in ("12", "23", "31"):
    print("Winner: you")
else:
    print("Winner: opponent")
