import random, sys
from time import sleep


def say(text, end="\n"):
    for character in text + end:
        sys.stdout.write(character)
        sys.stdout.flush()
        sleep(random.uniform(0.02, 0.08))


say("The sheriff has a word in mind...")
sleep(5)
with open("word_list.txt") as book:
    secret = random.choice(book.read().split())

tried = ""
rope = 7
while rope > 0:
    view = ""
    for c in secret:
        view += c if c in tried else "*"
    if view == secret:
        break
    say(view)
    say("Please enter your next guess: ", end="")
    letter = input().lower()
    tried += letter
    say("Checking", end="")
    for dot in range(3):
        sleep(0.5)
        say(".", end="")
    if letter in secret:
        say(" yes")
    else:
        say(" no")
        rope -= 1

say("Congratulations you win" if rope else "You lose")
