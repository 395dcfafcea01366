import random


def starred(word, letters):
    return "".join([c if c in letters else "*" for c in word])


words = [w.rstrip() for w in open("word_list.txt")]
word = random.sample(words, k=1).pop()
letters = []
wrong = 0

while True:
    current = starred(word, letters)
    print(current)
    letters += [input("Please enter your next guess: ")]
    if current == word:
        print("Congratulations you win")
        break
    if letters[-1] not in word:
        wrong += 1
    if wrong == 7:
        print("You lose")
        break
