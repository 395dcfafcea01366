import random

ALPHABET = [chr(n) for n in range(ord("a"), ord("z"))]

word = random.choice(open("word_list.txt").read().split())
tried = []
lives = 7
while lives and any(c not in tried for c in word):
    print("".join(c if c in tried else "*" for c in word))
    guess = input("Please enter your next guess: ").lower()
    if guess not in ALPHABET:
        print("That is not a letter")
        continue
    tried.append(guess)
    if guess not in word:
        lives -= 1
print("congratulations you win" if lives else "you lose")
