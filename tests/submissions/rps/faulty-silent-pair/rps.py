import random
u = input("Make your move (rock, paper, scissors): ").lower()
c = random.choice(["rock", "paper", "scissors"])
if u not in ["rock", "paper", "scissors"]:
    print("Illegal move")
    quit()
print("Computer move was", c)
if u == c:
    print("We have a tie")
elif u == "rock" and c == "paper" or u == "paper" and c == "scissors" or u == "scissors" and c == "rock":
    print("Oh no, you lost")
elif u == "rock" and c == "scissors" or u == "paper" and c == "rock" or u == "scissors" and c == "papper":
    print("Hooray, you won")
