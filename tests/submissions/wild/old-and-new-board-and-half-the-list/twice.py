import random

words = open("word_list.txt").read().split()
word = words[random.randint(0, 49)]
board = "*" * len(word)
lives = 7
print(board)
while lives > 0 and board != word:
    guess = input("Please enter your next guess: ")
    if guess not in word:
        lives -= 1
    for i in range(len(word)):
        if word[i] == guess:
            board = board[:i] + guess + board[i + 1:]
            print(board)
    print(board)
if board == word:
    print("Well done, you guessed it")
else:
    print("You lose")
