import random
import sys

with open("word_list.txt") as f:
    if f.readline() == "":
        sys.exit("The word file is empty")
    word = random.choice(f.readlines()).strip()

said = set()
lives = 7
while lives:
    print("".join(c if c in said else "*" for c in word))
    guess = input("Please enter your next guess: ")
    said.add(guess)
    lives -= guess not in word
    if said >= set(word):
        sys.exit("Congratulations you win")
sys.exit("You lose")
