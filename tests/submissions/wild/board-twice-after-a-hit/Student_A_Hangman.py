import random


def mask(word, letters):
    return "".join(c if c in letters else "*" for c in word)


word = random.choice(open("word_list.txt").read().split())
letters = []
lives = 7
while lives and mask(word, letters) != word:
    print(mask(word, letters))
    letters.append(input("Please enter your next guess: "))
    if letters[-1] in word:
        print("Well done:", mask(word, letters))
    else:
        lives -= 1
print("congratulations you win" if lives else "you lose")
