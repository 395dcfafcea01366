import random
from enum import IntEnum
class Action(IntEnum):
    Rock = 0
    Paper = 1
    Scissors = 2
while True:
    opts = ", ".join(f"{a.name}[{a.value}]" for a in Action)
    try:
        u = Action(int(input(f"Enter a choice ({opts}): ")))
    except ValueError:
        print("Invalid selection. Enter a value in range [0, 2]")
        continue
    c = Action(random.randrange(len(Action)))
    print("Computer:", c.name)
    if u == c:
        print("Draw.")
    elif (u - c) % 3 == 1:
        print(f"{u.name} beats {c.name}! You win!")
    else:
        print(f"{c.name} beats {u.name}! You lose.")
    if input("Play again? (y/n): ") != "y":
        break
