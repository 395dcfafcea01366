import os
import random

RULES = """HANGMAN - how to play
1. Type one letter
2. Press Enter to continue
3. Seven wrong letters: you lose
Can you guess the word?
"""


def screen(shown, lives):
    os.system("cls" if os.name == "nt" else "clear")
    print(RULES)
    print("Lives:", lives)
    print("".join(shown))


word = random.choice(open("word_list.txt").readlines()).strip()
shown = ["*"] * len(word)
lives = 7
while lives and "*" in shown:
    screen(shown, lives)
    guess = input("Please enter your next guess: ")
    if guess not in word:
        lives -= 1
    for i, c in enumerate(word):
        if c == guess:
            shown[i] = c
print("you lose" if lives == 0 else "congratulations you win")
