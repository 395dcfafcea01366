import random

def pick_word():
    words = []
    with open("word_list.txt") as f:
        for row in f:
            words.append(row[:-1])
    number = random.randint(0, len(words))
    return words[number]

word = pick_word()
right, wrong = [], []
while True:
    shown = "".join(c if c in right else "*" for c in word)
    if shown == word:
        print("Congratulations you win")
        break
    if len(wrong) == 7:
        print("You lose")
        break
    print(shown)
    g = input("Please enter your next guess: ")
    if g in word:
        right.append(g)
    elif g not in wrong:
        wrong.append(g)
