import random
import os

def play():
    os.system("clear")
    word = random.choice(open("words.txt").read().split())
    cells = ["*"] * len(word)
    wrong = ""
    while len(wrong) < 7:
        print("Wrong letters: " + wrong)
        print("".join(cells))
        g = input("Please enter your next guess: ")[:1]
        if g not in word and g not in wrong:
            wrong += g
        for k in range(len(word)):
            if word[k] == g:
                cells[k] = g
        if "*" not in cells:
            print("Congratulations, you win")
            return
    print("You lose")

for row in ("HANGMAN", "-------"):
    print(row)
ready = input("Are you ready to play? (y/n): ")
if ready.lower() == "y":
    play()
else:
    print("Goodbye")
