import random

word = random.choice(open("word_list.txt").read().split())
board = list("*" * len(word))
wrong = 0
while True:
    print("".join(board))
    guess = input("Please enter your next guess: ")
    for i, c in enumerate(word):
        if c == guess:
            board[i] = c
    if "*" not in board:
        print("congratulations you win")
        break
    if word.find(guess) <= 0:
        wrong += 1
    if wrong == 7:
        print("you lose")
        break
