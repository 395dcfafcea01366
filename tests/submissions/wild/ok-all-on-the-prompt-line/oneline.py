import random

with open("word_list.txt") as f:
    word = random.choice(f.read().split()).upper()
good = ""
bad = ""

while len(bad) < 7:
    board = ""
    for c in word:
        board += c if c in good else "*"
    if "*" not in board:
        print(board, "CONGRATULATIONS YOU WIN")
        quit()
    guess = input(f"[{7 - len(bad)}/7] Missed: {bad} Word: {board} Please enter your next guess: ").upper()
    if len(guess) != 1:
        continue
    if guess in word:
        good += guess
    elif guess not in bad:
        bad += guess
print(word, "YOU LOSE")
