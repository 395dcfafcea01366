import random

word = random.choice(open("word_file.txt").read().split())
tried = []
lives = 7
print("*" * len(word))
while lives >= 0:
    guess = input("Please enter your next guess: ")
    tried.append(guess)
    board = "".join(c if c in tried else "*" for c in word)
    if board == word:
        print("congratulations you win")
        break
    if guess in word:
        print("Yes!")
    else:
        lives -= 1
        print("No!")
        print(board)
else:
    print("you lose")
