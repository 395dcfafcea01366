import random


def pick():
    words = open("word_list.txt").read().split()
    word = random.choice(words)
    while len(word) < 4:  # short words are no fun
        word = random.choice(words)
    return word


def hangman(word):
    used = set()
    while len(used - set(word)) < 9:
        print("".join(c if c in used else "*" for c in word))
        used.add(input("Please enter your next guess: "))
        if not set(word) - used:
            print("Congratulations you win")
            return
    print("You lose")


if input("Do you want to play hangman? (y/n) ").lower().startswith("y"):
    hangman(pick())
else:
    print("Maybe next time")
