import os
import random

words = ["APPLE", "BANANA", "CHERRY", "TIGER", "LEMON"]
for name in ["wordlist.txt", "Word_List.txt", "word_list.txt"]:
    if os.path.exists(name):
        with open(name) as f:
            words = f.read().split()
        break
else:
    print("No word file, using my own words")

word = random.choice(words).lower()
used = set()
lives = 7
while lives > 0 and not used.issuperset(word):
    print("".join(c if c in used else "*" for c in word))
    letter = input("Please enter your next guess: ")
    used.add(letter)
    if letter not in word:
        lives -= 1
if lives:
    print("congratulations you win")
else:
    print("you lose")
