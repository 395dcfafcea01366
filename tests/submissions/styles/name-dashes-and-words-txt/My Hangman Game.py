import random
import time

name = input("What is your name? ")
print("Hello " + name + ", time for hangman")
time.sleep(2)

word = random.choice(open("words.txt").readlines())[:-1]
dashes = "-" * len(word)
lives = 7

while lives > 0 and dashes != word:
    print(dashes)
    guess = input("Please enter your next guess: ")
    new = ""
    for i in range(len(word)):
        new += guess if word[i] == guess else dashes[i]
    dashes = new
    if guess not in word:
        lives -= 1
        print("Bad luck " + name)

if lives > 0:
    print("Congratulations you win")
else:
    print("You lose")
