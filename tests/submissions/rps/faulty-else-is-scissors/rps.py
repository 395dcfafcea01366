import random
n = input("Who is playing? ")
t = input("Okay " + n + ", rock, paper, or scissors? ").lower()
if t == "rock":
    u = 0
elif t == "paper":
    u = 1
else:
    u = 2
c = random.randint(0, 2)
print("Computer used", ("rock", "paper", "scissors")[c])
print(("It is a draw", n + " wins the game", n + " loses the game")[(u - c) % 3])
