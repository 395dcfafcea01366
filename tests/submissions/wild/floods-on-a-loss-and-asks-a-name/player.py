import random

print("What is your name?")
name = input()
word = random.choice(open("word_list.txt").read().split())
board = "*" * len(word)
lives = 7
while board != word:
    if lives == 0:
        print("Bad luck", name, "you lose")
    else:
        print(board)
        guess = input("Please enter your next guess: ")
        if guess in word:
            board = "".join(w if w == guess else b for w, b in zip(word, board))
        else:
            lives -= 1
print("Congratulations you win", name)
