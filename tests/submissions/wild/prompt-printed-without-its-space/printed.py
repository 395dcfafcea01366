import random

word = random.choice(open("word_list.txt").read().split())
stars = "*" * len(word)
count = 0
while count < 7 and stars != word:
    print(stars)
    print("Please enter your next guess:")
    guess = input()
    if guess not in word:
        count += 1
    for i in range(len(word)):
        if word[i] == guess:
            stars = stars[:i] + guess + stars[i + 1:]
if stars == word:
    print("congratulations you win")
else:
    print("you lose")
