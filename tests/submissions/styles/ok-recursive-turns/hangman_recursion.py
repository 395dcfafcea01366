# we did recursion this week so there are no loops in here
import random


def hide(word, letters):
    if word == "":
        return ""
    if word[0] in letters:
        return word[0] + hide(word[1:], letters)
    return "*" + hide(word[1:], letters)


def turn(word, letters, chances):
    if hide(word, letters) == word:
        return "congratulations you win"
    if chances == 0:
        return "you lose"
    g = input(hide(word, letters) + "\n\n\nPlease enter your next guess: ")
    if g in word:
        return turn(word, letters + g, chances)
    print("no", g, "in this one")
    return turn(word, letters, chances - 1)


everything = open("word_list.txt").read().splitlines()
print(turn(random.sample(everything, 1)[0], "", 7))
