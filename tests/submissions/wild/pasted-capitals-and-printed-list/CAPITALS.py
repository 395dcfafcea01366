import random

WORDS = ["PYTHON", "KEYBOARD", "MONITOR", "LAPTOP", "PRINTER", "MOUSE",
         "SCREEN", "NETWORK", "BINARY", "VARIABLE", "FUNCTION", "STRING"]

word = random.choice(WORDS)
board = ["*"] * len(word)
lives = 7
while lives > 0 and "*" in board:
    print(board)
    guess = input("Please enter your next guess: ").upper()
    if guess not in word:
        lives -= 1
    for i in range(len(word)):
        if word[i] == guess:
            board[i] = guess
print("CONGRATULATIONS YOU WIN" if lives else "YOU LOSE")
