import random

secret = random.choice(open("word_list.txt").read().split())
tried = []
while not all(c in tried for c in secret) and len([t for t in tried if t not in secret]) < 7:
    print("".join(c if c in tried else "*" for c in secret))
    tried.append(input("Please enter your next guess: "))
    if tried[-1] not in secret:
        print(f"No {tried[-1]}, so you lose one of your lives: {7 - len(set(tried) - set(secret))} left")
if all(c in tried for c in secret):
    print("congratulations you win")
