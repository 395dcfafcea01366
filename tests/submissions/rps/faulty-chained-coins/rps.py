import random
def cpu():
    if random.randint(1, 3) == 1:
        return "rock"
    elif random.randint(1, 3) == 2:
        return "paper"
    return "scissors"
w = {"rock": "paper", "paper": "scissors", "scissors": "rock"}
u = input("Enter your hand - rock, paper, scissors: ")
if u in w:
    c = cpu()
    print("cpu hand is", c)
    print("tie" if c == u else "cpu wins" if w[u] == c else "you win")
else:
    print("invalid hand")
