import random

MAX_INDEX = 6  # 0 to 6 makes seven lives

with open("word_list.txt") as f:
    pool = f.read().split()
word = pool[random.randrange(len(pool))]
shown = "*" * len(word)
mistakes = 0

while mistakes <= MAX_INDEX and shown != word:
    print(shown)
    guess = input("Please enter your next guess: ")
    if guess in word:
        for i, c in enumerate(word):
            if c == guess:
                shown = shown[:i] + c + shown[i + 1:]
    else:
        mistakes += 1

if mistakes < MAX_INDEX:
    print("Congratulations you win")
else:
    print("You lose")
