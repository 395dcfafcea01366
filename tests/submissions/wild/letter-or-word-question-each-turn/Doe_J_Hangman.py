import random

word = random.choice(open("word_list.txt").read().split())
letters = set()
lives = 7
while lives > 0 and not letters >= set(word):
    if input("Guess the whole word? (y/n): ").lower() == "y":
        if input("Your word: ") == word:
            letters = set(word)
        else:
            lives -= 1
        continue
    print("".join(c if c in letters else "*" for c in word))
    guess = input("Please enter your next guess: ")
    letters.add(guess)
    if guess not in word:
        lives -= 1
if lives > 0:
    print("Congratulations you won")
else:
    print("You lost")
