import random
import sys

FILENAME = "words_list.txt"

try:
    with open(FILENAME) as handle:
        candidates = handle.read().split()
except FileNotFoundError:
    print("Sorry, I can't find", FILENAME)
    sys.exit(1)

word = random.choice(candidates)
mask = [False] * len(word)
fails = 0
while not all(mask) and fails < 7:
    print("".join(c if seen else "*" for c, seen in zip(word, mask)))
    guess = input("Please enter your next guess: ")
    mask = [seen or c == guess for c, seen in zip(word, mask)]
    if guess not in word:
        fails += 1

print("Congratulations you win" if all(mask) else "You lose")
