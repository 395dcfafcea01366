from random import random

data = open("word_list.txt").read().split()
last = len(data) - 1
word = data[round(random() * last)]

correct = []
incorrect = []


def status():
    return "".join(c if c in correct else "*" for c in word)


while status() != word and len(incorrect) < 7:
    print("Wrong so far:", incorrect)
    print(status())
    entry = input("Please enter your next guess: ")
    (correct if entry in word else incorrect).append(entry)

if status() == word:
    print("Congratulations you win")
else:
    print("You lose")
