import os
import random
from time import sleep

G = "\033[92m"
R = "\033[91m"
END = "\033[0m"
moves = ["Rock", "Paper", "Scissors"]

def clear():
    os.system("cls" if os.name == "nt" else "clear")

n = ""
while not n.isdigit():
    n = input("How many rounds do you want to play? ")
you = bot = 0
for i in range(int(n)):
    clear()
    print(f"Round {i+1} of {n}    You: {you}  Bot: {bot}")
    m = input("Choose your weapon [Rock, Paper, Scissors]: ").capitalize()
    while m not in moves:
        m = input("Huh? Try again: ").capitalize()
    for w in ["Rock...", "Paper...", "Scissors...", "SHOOT!"]:
        print(w)
        sleep(0.3)
    b = random.choice(moves)
    print(f"You threw {m} and the bot threw {b}")
    d = (moves.index(m) - moves.index(b)) % 3
    if d == 0:
        print("Stalemate, it's a draw 😐")
    elif d == 1:
        print(G + "You beat the bot! 🎉" + END)
        you += 1
    else:
        print(R + "The bot beat you 😢" + END)
        bot += 1
    input("Press Enter to continue...")
print(f"Final score - You: {you}  Bot: {bot}")
