import random

word = random.choice(open("word_list.txt").read().split())
board = ["*"] * len(word)
for turn in range(len(word) + 7, 0, -1):
    print("".join(board))
    guess = input(f"Please enter your next guess ({turn} left): ")
    for i, c in enumerate(word):
        if c == guess:
            board[i] = c
    if "*" not in board:
        print("congratulations you win")
        break
else:
    print("you lose")
print("Thanks for playing")
