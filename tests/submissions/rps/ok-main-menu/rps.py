import random
N = {"r": "Rock", "p": "Paper", "s": "Scissors"}
def play():
    u = input("r for Rock, p for Paper, s for Scissors: ")
    if u not in N:
        print("Wrong key")
        return
    c = random.choice(list(N))
    print("PC selected", N[c])
    print("Match drawn" if u == c else "Congratulations, you won" if u + c in ("rs", "pr", "sp") else "PC won, better luck next time")
while True:
    o = input("\n1. Play\n2. Rules\n3. Exit\nOption: ")
    if o == "1":
        play()
    elif o == "2":
        print("Rock beats scissors, scissors beat paper, paper beats rock.")
    elif o == "3":
        break
