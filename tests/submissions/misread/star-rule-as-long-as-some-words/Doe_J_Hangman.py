import random

secret = random.choice(open("word_list.txt").read().split())
tried = []
shown = "*" * len(secret)
print("******")
while shown != secret and len([t for t in tried if t not in secret]) < 7:
    print(shown)
    tried.append(input("Please enter your next guess: "))
    shown = "".join(c if c in tried else "*" for c in secret)
print("congratulations you win" if shown == secret else "you lose")
