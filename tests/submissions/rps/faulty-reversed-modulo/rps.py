import random
N = ["Rock", "Paper", "Scissors"]
s = input("Menu\n1: Rock\n2: Paper\n3: Scissors\n? ")
while s not in ("1", "2", "3"):
    s = input("Try again ? ")
u, c = int(s) - 1, random.randrange(3)
print("Player chooses", N[u])
print("Computer chooses", N[c])
print(["Player and computer tie!", "Player wins!", "Computer wins!"][(c - u) % 3])
