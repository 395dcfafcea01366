import random
from pyfiglet import Figlet

print(Figlet(font="slant").renderText("Hangman"))

with open("word_list.txt") as f:
    word = random.choice(f.read().split())

remaining = set(word)
attempts = 7
while remaining and attempts:
    print("".join("*" if c in remaining else c for c in word))
    letter = input("Please enter your next guess: ")
    if letter in word:
        remaining.discard(letter)
    else:
        attempts -= 1

if remaining:
    print("You lose")
else:
    print("Congratulations you win")
