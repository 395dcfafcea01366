import atexit
import os
import random


class GameOver(Exception):
    pass


def goodbye():
    print("Thanks for playing. Run me again to play again!")


def turn(state):
    print("".join(state["board"]), end="\n\n")
    letter = input("Please enter your next guess: ").lower()
    if letter == state["word"]:
        raise GameOver("Congratulations you win")
    state["misses"] += letter not in state["word"]
    for i, c in enumerate(state["word"]):
        if c == letter:
            state["board"][i] = c.upper()
    if state["misses"] >= 7:
        raise GameOver("You lose")
    if "*" not in state["board"]:
        raise GameOver("Congratulations you win")


atexit.register(goodbye)
if "word_list.txt" not in os.listdir():
    exit("Put word_list.txt in this folder first")
words = sorted(open("word_list.txt").read().split(), key=len)
word = random.sample(words, 5)[random.randint(0, 4)]
state = {"word": word, "board": ["*"] * len(word), "misses": 0}
try:
    while True:
        turn(state)
except GameOver as message:
    print(message)
