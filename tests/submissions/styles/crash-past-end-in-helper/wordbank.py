from random import randint


def surprise_me():
    with open("word_list.txt") as f:
        bank = f.read().splitlines()
    return bank[randint(0, len(bank))]
