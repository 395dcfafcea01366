import random

PICS = [
    " .--.\n |\n |\n |\n=====",
    " .--.\n |  o\n |\n |\n=====",
    " .--.\n |  o\n |  |\n |\n=====",
    " .--.\n |  o\n | -|\n |\n=====",
    " .--.\n |  o\n | -|-\n |\n=====",
    " .--.\n |  o\n | -|-\n | /\n=====",
    " .--.\n |  o\n | -|-\n | / \\\n=====",
]

print("You have 7 lives")
words = open("word_list.txt").read().split()
secret = words[random.randint(0, 99)]
hits = []
missed = []

while True:
    print(PICS[len(missed)])
    print("".join(c if c in hits else "*" for c in secret))
    guess = input("Please enter your next guess: ")
    if guess in hits + missed:
        print("You had that one already")
    elif guess in secret:
        hits.append(guess)
        if set(hits) >= set(secret):
            print("Congratulations you win")
            break
    else:
        missed.append(guess)
        if len(missed) == len(PICS) - 1:
            print(PICS[-1])
            print("You lose")
            break
