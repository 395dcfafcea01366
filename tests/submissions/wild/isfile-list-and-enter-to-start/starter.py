import random
from pathlib import Path

path = Path("hangman_words.txt")
if path.is_file():
    word = random.choice(path.read_text().split())
    print("Press Enter to start")
    input()
    tried = set()
    lives = 7
    while lives and set(word) - tried:
        board = "".join(c if c in tried else "*" for c in word)
        print(board, "(" + str(len(word)), "letters)")
        guess = input("Please enter your next guess: ")
        tried.add(guess)
        if guess not in word:
            lives -= 1
    print("congratulations you win" if lives else "you lose")
else:
    print("The word file is missing")
