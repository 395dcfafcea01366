import random

lines = open("word_list.txt").readlines()
word = random.choice(lines)[:-2]  # remove the \n
board = ["*"] * len(word)
turn = 1
lives = 7
while lives > 0 and "*" in board:
    print("".join(board))
    guess = input("Guess number " + str(turn) + ": ")
    turn += 1
    if guess not in word:
        lives -= 1
    for i in range(len(word)):
        if word[i] == guess:
            board[i] = guess
print("congratulations you win" if lives else "you lose")
