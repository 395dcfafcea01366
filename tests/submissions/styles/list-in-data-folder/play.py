import os
import random
from pathlib import Path


def read_words():
    place = Path(os.path.join("data", "word_list.txt"))
    return place.read_text().splitlines()


def go(word, shown, lives):
    if "*" not in shown:
        print("Congratulations you win")
    elif lives < 1:
        print("You lose")
    else:
        print(shown)
        letter = input("Please enter your next guess: ")
        after = "".join(w if w == letter else s for w, s in zip(word, shown))
        go(word, after, lives if letter in word else lives - 1)


choice = random.choice(read_words())
go(choice, "*" * len(choice), 7)
