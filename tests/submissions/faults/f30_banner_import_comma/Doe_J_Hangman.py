import random
from pyfiglet import figlet_format

print(figlet_format("Hangman"))
word = random.choice(open("word_list.txt").read().split())
got = []
lives = 7
while lives > 0:
    state = "".join(c if c in got else "*" for c in word)
    if state == word:
        print("Congratulations, you win")
        quit()
    print(state)
    g = input("Please enter your next guess: ")
    got.append(g)
    if g not in word:
        lives -= 1
print("You lose")
