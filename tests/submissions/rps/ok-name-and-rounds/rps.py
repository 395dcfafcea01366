import random
name = input("Enter your name: ").title()
try:
    total = int(input("Number of rounds to play: "))
except ValueError:
    total = 3
S = ["rock", "paper", "scissors"]
pts = [0, 0, 0]
while sum(pts) < total:
    print("----- ROUND", sum(pts) + 1, "-----")
    x = input(name + ", your turn (rock/paper/scissors): ").lower()
    if x not in S:
        print("Wrong input, this round does not count")
        continue
    y = random.choice(S)
    print("Computer's turn:", y)
    r = (S.index(x) - S.index(y)) % 3
    pts[r] += 1
    print(["Round tied", "Round goes to " + name, "Round goes to Computer"][r])
print(f"{name} {pts[1]} : {pts[2]} Computer")
