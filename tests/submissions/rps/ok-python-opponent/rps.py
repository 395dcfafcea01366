import random
from enum import Enum
RPS = Enum("RPS", "ROCK PAPER SCISSORS")
again = True
while again:
    s = input("\nEnter...\n1 for Rock,\n2 for Paper, or\n3 for Scissors:\n\n")
    if s not in ["1", "2", "3"]:
        print("You must enter 1, 2, or 3.")
        continue
    p, c = int(s), int(random.choice("123"))
    print("You chose " + RPS(p).name + ".")
    print("Python chose " + RPS(c).name + ".")
    print(["😲 Tie game!", "🎉 You win!", "🐍 Python wins!"][(p - c) % 3])
    again = input("Play again?\nY for Yes or\nQ to Quit\n").lower() == "y"
