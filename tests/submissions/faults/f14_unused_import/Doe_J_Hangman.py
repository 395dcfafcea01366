import random
import pygame  # for sounds later

word = random.choice(open("word_list.txt").read().split())
board = ["*"] * len(word)
lives = 7
while lives and "*" in board:
    print("".join(board))
    g = input("Please enter your next guess: ")
    lives -= g not in word
    for i, c in enumerate(word):
        if c == g:
            board[i] = c
print("Congratulations you win" if lives else "You lose")
