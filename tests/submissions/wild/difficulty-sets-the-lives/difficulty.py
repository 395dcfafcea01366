import random

LIVES = {"1": 10, "2": 8, "3": 6}
print("1 - Easy\n2 - Normal\n3 - Hard")
lives = LIVES.get(input("Difficulty: "), 8)

word = random.choice(open("word_list.txt").read().split())
blanks = ["_"] * len(word)
while lives > 0 and "_" in blanks:
    print(" ".join(blanks))
    guess = input("Please enter your next guess: ")
    for i, letter in enumerate(word):
        if letter == guess:
            blanks[i] = letter
    if guess not in word:
        lives -= 1
        print("You lose a life")
if lives:
    print("Congratulations you win")
else:
    print("You lose")
