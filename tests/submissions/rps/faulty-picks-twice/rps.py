import random
M = ["rock", "paper", "scissors"]
def computer():
    return random.choice(M)
u = input("Enter rock, paper or scissors: ")
while u not in M:
    u = input("Invalid. Enter rock, paper or scissors: ")
print("The computer played", computer())
d = (M.index(u) - M.index(computer())) % 3
print(["It's a tie.", "You win.", "The computer wins."][d])
