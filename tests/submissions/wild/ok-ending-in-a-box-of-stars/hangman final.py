import random


def box(text):
    print("*" * (len(text) + 4))
    print("*", text, "*")
    print("*" * (len(text) + 4))


lines = open("word_list.txt").readlines()
word = lines[random.randint(1, len(lines)) - 1][:-1]
board = ["*" for c in word]
misses = []
while "*" in board and len(misses) < 7:
    print("Misses:", misses)
    print(*board, sep="")
    guess = input("Please enter your next guess: ")
    for n in range(len(word)):
        if word[n] == guess:
            board[n] = guess
    if guess not in word:
        misses.append(guess)
print(*board, sep="")
if "*" in board:
    box("YOU LOSE")
    print("Run me again, maybe next time you win")
else:
    box("CONGRATULATIONS YOU WIN")
    print("Wins: 1  Losses: 0")
