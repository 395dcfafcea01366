import random


def bar(word, tried):
    done = sum(c in tried for c in word)
    return "#" * done + "-" * (len(word) - done)


word = random.choice(open("./word_list.txt").read().split())
tried = []
lives = 7
while True:
    print("_" * len(word))
    print("Progress", bar(word, tried))
    print("Lives   ", "-" * lives)
    print("".join(c if c in tried else "*" for c in word))
    tried.append(input("Please enter your next guess: "))
    if tried[-1] not in word:
        lives -= 1
    if "-" not in bar(word, tried):
        print("congratulations you win")
        break
    if lives == 0:
        print("you lose")
        break
