import random

word = random.choice(open("word_list.txt").read().split())
guesses = []
lives = 7
while lives > 0 and not set(word) <= set(guesses):
    board = ""
    for c in word[:-1]:
        board += c if c in guesses else "*"
    board += word[-1] if word[-1] in guesses[:-1] else "*"
    print(board)
    guesses.append(input("Please enter your next guess: "))
    if guesses[-1] not in word:
        lives -= 1
if lives > 0:
    print("congratulations you win")
else:
    print("you lose")
