import os
import random

word = random.choice(open("word_list.txt").read().split())
tried = []
lives = 6
while lives and not all(c in tried for c in word):
    os.system("cls||clear")
    print("Lives:", "*" * lives)
    print("Word: ", "".join(c if c in tried else "*" for c in word))
    guess = input("Please enter your next guess: ")
    tried.append(guess)
    if guess in word:
        print("Good guess")
    else:
        lives -= 1
        print("Bad guess")
    input("Press Enter to continue...")
print("Congratulations you win" if lives else "You lose")
