import random


def game():
    word = random.choice(open("word_list.txt").read().split())
    board = ["*"] * len(word)
    lives = 7
    while lives > 0 and "*" in board:
        print("".join(board))
        print("Lives left:", lives)
        guess = input("Please enter your next guess: ")
        if guess not in word:
            lives -= 1
        board = [w if w == guess else b for w, b in zip(word, board)]
    print("congratulations you win" if lives else "you lose")


option = 0
while option != 3:
    print("1) Instructions\n2) New game\n3) Exit")
    try:
        option = int(input("Select an option: "))
    except ValueError:
        print("Numbers only please")
        continue
    if option == 1:
        print("Find the word before the man is hanged")
    if option == 2:
        game()
