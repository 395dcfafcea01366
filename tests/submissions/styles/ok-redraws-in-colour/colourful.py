import os
import random
import shutil

GREEN = "\033[92m"
GREY = "\033[90m"
RESET = "\033[0m"


def screen():
    os.system("cls" if os.name == "nt" else "clear")
    print("\033[2J\033[H", end="")
    width = min(shutil.get_terminal_size().columns, 40)
    print("╔" + "═" * (width - 2) + "╗")
    print("║" + "HANGMAN".center(width - 2) + "║")
    print("╚" + "═" * (width - 2) + "╝")
    print("💖" * hearts + "🖤" * (7 - hearts))
    line = ""
    for c in word:
        line += GREEN + c + RESET if c in typed else GREY + "*" + RESET
    print("    " + line + "\n")


words = open("word_list.txt", encoding="utf8").read().strip().split("\n")
word = min(words, key=lambda w: random.random())
hearts = 7
typed = set()

while hearts > 0 and not set(word) <= typed:
    screen()
    key = input("Please enter your next guess: ").casefold()
    typed.add(key)
    if key not in word:
        print("\a", end="")
        hearts -= 1

screen()
if hearts:
    print(GREEN + "🎉 Congratulations you win 🎉" + RESET)
else:
    print("\033[91m💀 You lose 💀" + RESET)
