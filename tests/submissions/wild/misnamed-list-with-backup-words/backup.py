import random

try:
    with open("words_list.txt") as f:
        words = f.read().split()
except IOError:
    words = ["apple", "orange", "grape", "melon"]

word = random.choice(words)
tried = []
lives = 7
while lives and set(word) - set(tried):
    print("".join(c if c in tried else "*" for c in word))
    tried.append(input("Please enter your next guess: "))
    if tried[-1] not in word:
        lives -= 1
if lives:
    print("Congratulations! You win!")
else:
    print("Sorry, you lose")
