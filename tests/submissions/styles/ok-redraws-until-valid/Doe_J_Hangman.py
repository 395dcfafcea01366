import random

lines = open("word_list.txt").read().split("\n")

# it sometimes crashed or gave an empty word so now it just tries again
word = ""
while word == "":
    try:
        word = lines[random.randint(0, len(lines))]
    except IndexError:
        pass

used = []
wrong = 0
stars = "*" * len(word)
while stars != word and wrong <= 6:
    print(stars)
    guess = input("Please enter your next guess: ").lower()
    while len(guess) != 1 or not guess.isalpha() or guess in used:
        print("That has to be one new letter")
        print(stars)
        guess = input("Please enter your next guess: ").lower()
    used.append(guess)
    if word.count(guess) == 0:
        wrong += 1
    stars = word
    for c in word:
        if c not in used:
            stars = stars.replace(c, "*")

if wrong > 6:
    print("You lose")
else:
    print("Congratulations you win")
