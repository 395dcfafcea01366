import random

word = random.choice(open("word_list.txt").read().split())
shown = "*" * len(word)
wrong = 0
while wrong <= 7 and shown != word:
    print(shown)
    guess = input("Please enter your next guess: ")
    if guess in word:
        shown = "".join(w if w == guess else s for w, s in zip(word, shown))
        if shown != word and input("Do you want to guess the whole word? (y/n) ") == "y":
            if input("What is the word? ") == word:
                shown = word
            else:
                print("No, keep going")
    else:
        wrong += 1
if shown == word:
    print("congratulations you win")
else:
    print("you lose")
