import random

word = random.choice(open("word_list.txt").read().split())
board = ["*"] * len(word)
lives = 7
print("".join(board))
while lives > 0:
    guess = input("Please enter your next guess: ")
    if guess in word:
        for i in range(len(word)):
            if word[i] == guess:
                board[i] = guess
        print("".join(board))
        if "*" not in board:
            print("Congradulations you win")
            break
    else:
        lives -= 1
        print("Wrong! You lose a life")
if lives == 0:
    print("You lose")
