import random
g = ["rock", "paper", "scissors"]
u = input("rock/paper/scissors: ")
c = random.choice(g)
if u not in g:
    exit("not a move")
print("AI:", c)
if u > c:
    print("You are the winner")
elif u < c:
    print("AI is the winner")
else:
    print("Draw")
