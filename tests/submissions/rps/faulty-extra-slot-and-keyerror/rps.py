import random
b = {"rock": "scissors", "paper": "rock", "scissors": "paper"}
u = input("Throw! (rock, paper, scissors) ")
n = random.randint(0, 3)
c = "rock" if n == 0 else "paper" if n == 1 else "scissors"
print("Opponent throws", c)
if b[u] == c:
    print("You win :)")
elif u == c:
    print("Tie :|")
else:
    print("You lose :(")
