import os
import random

HIDDEN = "-"
LIVES = 7

def clear():
    os.system("cls")

def hide(word, found):
    return "".join([c if c in found else HIDDEN for c in word])

def main():
    word = random.choice([w.strip() for w in open("word_list.txt")])
    found = []
    wrong = 0
    while wrong < LIVES:
        clear()
        print("The word is: " + hide(word, found))
        g = input("Please enter your next guess: ")
        if g in word:
            found.append(g)
        else:
            wrong += 1
        if hide(word, found) == word:
            print("Congratulations you win")
            return
    print("You lose")

main()
