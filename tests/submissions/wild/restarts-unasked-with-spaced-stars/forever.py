import random
import time

words = open("word_list.txt").read().split()
while True:
    word = random.choice(words)
    tried = set()
    lives = 7
    while lives > 0 and set(word) - tried:
        for c in word:
            print(c if c in tried else "*", end=" ")
        print()
        guess = input("Please enter your next guess: ")
        tried.add(guess)
        if guess not in word:
            lives -= 1
    print("congratulations you win" if lives else "you lose")
    time.sleep(2)
    print("Here comes a new word")
