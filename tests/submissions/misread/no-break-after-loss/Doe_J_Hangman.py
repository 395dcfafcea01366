import random

secret = random.choice(open("word_list.txt").read().split())
tried = []
while True:
    print("".join(c if c in tried else "*" for c in secret))
    tried.append(input("Please enter your next guess: "))
    if all(c in tried for c in secret):
        print("congratulations you win")
        break
    if len([t for t in tried if t not in secret]) == 7:
        print("you lose")
