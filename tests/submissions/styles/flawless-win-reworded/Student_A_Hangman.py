import random


def verdict(lives):
    if lives == 7:
        return "Perfect game, not one mistake!"
    elif lives > 0:
        return "Congratulations you win"
    return "You lose"


def hangman():
    with open("word_list.txt") as names:
        word = random.choices(names.read().split(), k=1)[0]
    todo = list(word)
    lives = 7
    while todo and lives:
        print("".join("*" if c in todo else c for c in word))
        letter = input("Please enter your next guess: ")
        if letter not in word:
            lives -= 1
        todo = [c for c in todo if c != letter]
    print(verdict(lives))


hangman()
