import random
d = {1: "Rock", 2: "Paper", 3: "Scissors"}
u = input("Enter 1 for Rock, 2 for Paper, 3 for Scissors: ")
c = random.randint(1, 3)
if u in d:
    print("Computer:", d[c])
    print(["Tie", "You win", "You lose"][(u - c) % 3])
else:
    print("Invalid entry!")
