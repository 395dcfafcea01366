import random

with open("word_list.txt") as file:
    words = file.read().split()
word = random.choice(words)
guessed = []
lives = 6


def board():
    return "".join(letter if letter in guessed else "*" for letter in word)


while lives > 0 and "*" in board():
    print(board())
    guess = input("Letter? ").lower()
    guessed.append(guess)
    if guess not in word:
        lives -= 1

if lives > 0:
    print("well done")
else:
    print("bad luck")
