import random
WIN = ["Nice one, you win!", "You win this time...", "Victory is yours!"]
LOSE = ["Too bad, you lose.", "The computer wins again!", "Ouch! You lost."]
TIE = ["Great minds think alike - a tie.", "It's a draw."]
X = "rock paper scissors".split()
while True:
    a = input("What'll it be: rock, paper, or scissors? ").lower().strip()
    if a in X:
        b = random.choice(X)
        print("The computer goes for " + b.upper() + "!")
        print(random.choice([TIE, WIN, LOSE][(X.index(a) - X.index(b)) % 3]))
        if not input("Rematch? (y/n) ").startswith("y"):
            break
    else:
        print("Never heard of it.")
