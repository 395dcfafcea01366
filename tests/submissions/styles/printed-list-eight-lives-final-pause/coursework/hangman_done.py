import random

text = open("word_list.txt", "r")
word = list(random.choice(text.read().split()))
text.close()

copy = ["*"] * len(word)
lives = 7

while lives >= 0 and copy != word:
    print(copy)
    a = input("Please enter your next guess: ")
    if a in word:
        for b in range(len(word)):
            if word[b] == a:
                copy[b] = a
    else:
        lives = lives - 1

if copy == word:
    print("congratulations you win")
else:
    print("you lose")
input("Press Enter to close the window")
