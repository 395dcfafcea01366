import random
player = input("Shoot! rock, paper or scissors: ")
computer = random.choice(["rock", "paper", "scissors"])
if player == "rock":
    print("Computer shot", computer)
    print({"rock": "Tie", "paper": "You lose", "scissors": "You win"}[computer])
elif player == "paper":
    print("Computer shot", computr)
    print({"rock": "You win", "paper": "Tie", "scissors": "You lose"}[computer])
elif player == "scissors":
    print("Computer shot", computer)
    print({"rock": "You lose", "paper": "You win", "scissors": "Tie"}[computer])
else:
    print("That's no move")
