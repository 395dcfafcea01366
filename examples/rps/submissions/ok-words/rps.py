import random

MOVES = ["rock", "paper", "scissors"]
BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}

move = input("Rock, paper or scissors? ").strip().lower()
while move not in MOVES:
    move = input("That is no move. Rock, paper or scissors? ").strip().lower()

computer = random.choice(MOVES)
print("The computer chose", computer)
if move == computer:
    print("It's a draw")
elif BEATS[move] == computer:
    print("You win")
else:
    print("The computer wins")
