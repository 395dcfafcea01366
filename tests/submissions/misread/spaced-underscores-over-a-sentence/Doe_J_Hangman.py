import random

secret = random.choice(open("word_list.txt").read().split())
tried = []
while not all(c in tried for c in secret) and len([t for t in tried if t not in secret]) < 7:
    print(" ".join(c if c in tried else "_" for c in secret))
    if tried and tried[-1] not in secret:
        print("I am afraid not")
    tried.append(input("Please enter your next guess: "))
print("congratulations you win" if all(c in tried for c in secret) else "you lose")
