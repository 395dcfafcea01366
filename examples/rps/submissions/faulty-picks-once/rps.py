import random
import time


def pick():
    chance = random.random()
    if chance < 1 / 3:
        return "r"
    if chance < 2 / 3:
        return "p"
    return "s"


NAMES = {"r": "rock", "p": "paper", "s": "scissors"}
again = "y"
mine = pick()
while again == "y":
    hand = input("(R)ock, (P)aper or (S)cissors: ").lower()
    if hand not in NAMES:
        print("I don't know that one.")
        continue
    time.sleep(1)
    print(f"I went with {NAMES[mine]}.")
    if hand == mine:
        print("Nobody wins.")
    elif hand + mine in ("rs", "pr", "sp"):
        print("You beat me!")
    else:
        print("You lost.")
    again = input("Another round? (y/n) ")
