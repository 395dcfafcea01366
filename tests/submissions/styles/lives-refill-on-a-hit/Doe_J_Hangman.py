import random


def ask_until_right(word, board):
    wrong = 0
    while wrong < 7:
        print(board)
        letter = input("Please enter your next guess: ")
        if letter in word:
            return letter
        wrong += 1
        print("Not in the word")
    return None


def main():
    word = random.choice(open("word_list.txt").read().split())
    board = "*" * len(word)
    while board != word:
        letter = ask_until_right(word, board)
        if letter is None:
            print("You lose")
            return
        board = "".join(w if w == letter else b for w, b in zip(word, board))
    print("Congratulations you win")


main()
