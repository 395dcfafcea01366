import random

word = random.choice(open("word_list.txt").read().split())
board = ["."] * len(word)
lives = 7
while lives > 0 and "." in board:
    print("".join(board))
    guess = input("Please enter your next guess: ")
    if guess in word:
        board[word.index(guess)] = guess
    else:
        lives -= 1
        print("Not there.", lives, "lives left...")
if lives > 0:
    print("congratulations you win")
else:
    print("you lose")
