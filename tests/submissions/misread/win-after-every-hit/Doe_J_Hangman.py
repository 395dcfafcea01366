import random

secret = random.choice(open("word_list.txt").read().split())
tried = []
while not all(c in tried for c in secret) and len([t for t in tried if t not in secret]) < 7:
    print("".join(c if c in tried else "*" for c in secret))
    tried.append(input("Please enter your next guess: "))
    if tried[-1] in secret:
        print("Congratulations you win a letter")
if not all(c in tried for c in secret):
    print("you lose")
