import random

words = []
for line in open("word_list.txt"):
    words.append(line.strip())

word = random.choice(words)
word = word[:-1]  # take off the newline
tried = ""
lives = 7
while lives > 0:
    board = "".join(c if c in tried else "*" for c in word)
    if board == word:
        break
    print(board)
    guess = input("Please enter your next guess: ")
    tried += guess
    if guess not in word:
        lives -= 1
print("congratulations you win" if lives else "you lose")
