import random

with open("word_list.txt") as f:
    word = random.choice(f.read().split())
found = []
misses = 0

while True:
    board = "".join(c if c in found else "*" for c in word)
    if board == word:
        print("Congratulations you win")
        break
    if misses == 7:
        print("You lose")
        break
    if misses == 6:
        print("Careful! One more miss and you lose")
    if board.count("*") == 1:
        print("One letter to go and it's congratulations you win!")
    print(board)
    letter = input("Please enter your next guess: ").lower()
    if letter in word:
        found.append(letter)
    else:
        misses += 1
