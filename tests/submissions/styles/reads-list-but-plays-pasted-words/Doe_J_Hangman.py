import random
from mywords import WORDS

with open("word_list.txt") as f:
    words = f.read().split()
print("Loaded", len(words), "words")

word = random.choice(WORDS)
display = ["*" for letter in word]
chances = 7

while chances != 0:
    print("".join(display))
    guess = input("Please enter your next guess: ")
    if guess not in word:
        chances -= 1
    for index, letter in enumerate(word):
        if letter == guess:
            display[index] = letter
    if "*" not in display:
        print("Congratulations you win")
        exit()

print("You lose")
