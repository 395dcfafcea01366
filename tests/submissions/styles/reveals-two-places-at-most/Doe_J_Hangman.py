import random

with open("word_list.txt") as f:
    word = random.choice(f.read().split())

cells = list("*" * len(word))
lives = 7

while lives > 0 and "*" in cells:
    print("".join(cells))
    letter = input("Please enter your next guess: ")
    if len(letter) == 1 and letter in word:
        cells[word.find(letter)] = letter
        # in case it is in there twice
        cells[word.rfind(letter)] = letter
    else:
        lives = lives - 1

if "*" in cells:
    print("You lose")
else:
    print("Congratulations you win")
