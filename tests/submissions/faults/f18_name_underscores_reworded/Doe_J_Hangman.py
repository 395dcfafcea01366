import random
import time
name = input("What is your name? ")
print("Hello " + name + ", time to play hangman!")
time.sleep(2)
word = random.choice(open("word_list.txt").read().split())
guesses = ""
turns = 7
while turns > 0:
    line = ""
    for char in word:
        if char in guesses:
            line += char
        else:
            line += "_"
    if line == word:
        print("Well done " + name + ", you got it")
        break
    print(line)
    guess = input("Please enter your next guess: ")
    guesses += guess
    if guess not in word:
        turns -= 1
        if turns == 0:
            print("You lose")
