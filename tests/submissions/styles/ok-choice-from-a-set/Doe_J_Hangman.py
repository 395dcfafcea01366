import random
import string

with open("word_list.txt") as source:
    vocabulary = {line.strip().upper() for line in source}  # a set has no doubles
vocabulary.discard("")

target = random.choice(tuple(vocabulary))
to_find = set(target)
unused = set(string.ascii_uppercase)
lives = 7

while to_find and lives:
    print()
    print("Letters you can use:", "".join(sorted(unused)))
    print("Lives:", lives)
    print("Current word:", "".join("*" if c in to_find else c for c in target))
    letter = input("Please enter your next guess: ").upper()
    if letter not in unused:
        print("You can't use that one")
        continue
    unused.remove(letter)
    if letter in to_find:
        to_find.remove(letter)
    else:
        lives -= 1

if to_find:
    print(f"Sorry, you lose. The word was {target}.")
else:
    print(f"{target}! Congratulations you win.")
