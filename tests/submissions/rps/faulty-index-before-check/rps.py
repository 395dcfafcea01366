import random
pics = ["Rock  (@)", "Paper [_]", "Scissors 8<"]
u = int(input("Type 0 for Rock, 1 for Paper, 2 for Scissors\n"))
print(pics[u])
c = random.randint(0, 2)
print("Computer chose:\n" + pics[c])
if u >= 3 or u < 0:
    print("Invalid number")
else:
    print(["Draw", "You win", "You lose"][(u - c) % 3])
