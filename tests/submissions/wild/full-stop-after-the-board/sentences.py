import random

with open("word_list.txt") as f:
    word = random.choice(f.read().split())
clue = "*" * len(word)
lives = 7
while lives > 0 and clue != word:
    print(f"You have {lives} lives. Your word is {clue}.")
    guess = input("Please enter your next guess: ")
    if guess in word:
        clue = "".join(a if a == guess else b for a, b in zip(word, clue))
    else:
        lives -= 1
if clue == word:
    print("Congratulations you win.")
else:
    print("You lose.")
