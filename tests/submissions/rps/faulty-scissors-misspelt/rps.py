import random
o = ["rock", "paper", "scissors"]
u = input("Choose rock, paper or scissors: ").lower()
if u not in ["rock", "paper", "sissors"]:
    print("Invalid choice")
else:
    c = random.choice(o)
    print("Computer chose", c)
    print("Tie" if u == c else "You win" if u[0] + c[0] in ("rs", "pr", "sp") else "You lose")
