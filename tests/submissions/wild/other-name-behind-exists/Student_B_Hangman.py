import os.path
import random

FILE = "wordlist.txt"

if not os.path.exists(FILE):
    print("Sorry, I cannot find the words")
    exit()
word = random.choice(open(FILE).read().split())

right = []
wrong = []
while len(wrong) < 7 and len(set(right)) < len(set(word)):
    print("".join(c if c in right else "*" for c in word))
    guess = input("Please enter your next guess: ")
    if guess in word:
        right.append(guess)
    else:
        wrong.append(guess)
print("you lose" if len(wrong) == 7 else "congratulations you win")
