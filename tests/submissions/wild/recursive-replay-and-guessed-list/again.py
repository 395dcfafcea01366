import random


def again():
    answer = input("Another go? Y/N ").upper()
    if answer == "Y":
        hangman()
    elif answer != "N":
        again()


def hangman():
    word = random.choice(open("word_list.txt").read().split())
    guessed = []
    lives = 7
    while lives and not all(c in guessed for c in word):
        print("".join(c if c in guessed else "*" for c in word))
        print("Guessed:", guessed)
        guess = input("Please enter your next guess:")
        guessed.append(guess)
        if guess not in word:
            lives -= 1
    print("Congratulations you win" if lives else "You lose")
    again()


hangman()
