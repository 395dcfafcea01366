# Hangman assignment
import random

f = open("word_list.txt")
words = [w[:-1] for w in f.readlines()]
word = random.choice(words)
blanks = ["*"] * len(word)
lives = 7

while lives > 0:
    print(" ".join(blanks))
    guess = input("Please enter your next guess : ")
    if guess in word:
        for i in range(0, len(word)):
            if word[i] == guess:
                blanks[i] = guess
    else:
        lives = lives - 1
    if "*" not in blanks:
        print("Congratulations you win")
        break

if lives == 0:
    print("You lose")
