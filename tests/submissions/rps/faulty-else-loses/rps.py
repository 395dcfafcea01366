import random
def play():
    user = input("What's your choice? 'r' for rock, 'p' for paper, 's' for scissors\n")
    comp = random.choice(["rock", "paper", "scissors"])
    print("Computer:", comp)
    if user == comp[0]:
        return "It's a tie"
    if (user, comp[0]) in (("r", "s"), ("s", "p"), ("p", "r")):
        return "You won!"
    return "You lost!"
print(play())
