import random

word = random.choice(open("word_list.txt").read().split())
tried = []
wrong = 0
while True:
    print("".join(c if c in tried else "*" for c in word))
    guess = input("please enter your next guess: ")
    tried.append(guess)
    if guess not in word:
        wrong += 1
    if set(word) <= set(tried):
        print("congratulations you win")
        break
    if wrong == 7:
        print("you lose after " + len(tried) + " guesses")
        break
