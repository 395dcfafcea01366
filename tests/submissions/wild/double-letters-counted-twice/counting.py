import random

word = random.choice(open("word_list.txt").read().split())
board = ["*"] * len(word)
score = 0
wrong = 0

while wrong < 7 and score < len(word):
    print("".join(board))
    guess = input("Please enter your next guess: ")
    if guess not in word:
        wrong += 1
    for i in range(len(word)):
        if word[i] == guess and board[i] == "*":
            board[i] = guess
            score += word.count(guess)

if wrong < 7:
    print("congratulations you win")
else:
    print("you lose")
