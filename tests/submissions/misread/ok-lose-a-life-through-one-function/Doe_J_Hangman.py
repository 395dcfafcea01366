import random


def say(text):
    print(text)


secret = random.choice(open("word_list.txt").read().split())
tried = []
while not all(c in tried for c in secret) and len([t for t in tried if t not in secret]) < 7:
    say("".join(c if c in tried else "*" for c in secret))
    tried.append(input("Please enter your next guess: "))
    if tried[-1] not in secret:
        say("You lose a life.")
if all(c in tried for c in secret):
    say("congratulations you win")
else:
    say("you lose")
