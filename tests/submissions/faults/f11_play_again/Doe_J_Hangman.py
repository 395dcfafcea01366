import random
import os

def game():
    word = random.choice(open("word_list.txt").read().split())
    used = []
    errors = 0
    while errors < 7:
        os.system("clear")
        print("Mistakes:", errors)
        print("".join(l if l in used else "*" for l in word))
        g = input("Please enter your next guess: ")
        if g not in used and g not in word:
            errors += 1
        used.append(g)
        if all(l in used for l in word):
            print("Congratulations you win")
            return
    print("You lose")

while True:
    game()
    if input("Would you like to play again? (y/n) ") != "y":
        break
