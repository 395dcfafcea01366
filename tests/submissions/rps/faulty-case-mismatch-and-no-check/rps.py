import random
u = input("Rock, Paper or Scissors? ").lower()
c = random.choice(["Rock", "Paper", "Scissors"])
print("The computer picked " + c)
if u == c:
    print("Its a tie!")
elif (u, c) in [("rock", "Scissors"), ("paper", "Rock"), ("scissors", "Paper")]:
    print("You win!!")
else:
    print("Computer wins!!")
