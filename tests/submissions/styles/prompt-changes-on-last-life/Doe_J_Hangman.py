import random

f = open("word_list.txt")
word = random.choice([x.strip() for x in f])
f.close()

good = ""
bad = 0
won = False
while not won and bad < 7:
    print("".join(c if c in good else "*" for c in word))
    if bad == 6:
        letter = input("Please enter your last guess: ")
    else:
        letter = input("Please enter your next guess: ")
    if letter in word:
        good += letter
        won = set(good) == set(word)
    else:
        bad += 1

if won:
    print("Congratulations you win")
else:
    print("You lose")
