from random import choice


def show(word, guessed, lives):
    out = ""
    for letter in word:
        out += letter if letter in guessed else "*"
    print(out)
    if lives == 1:
        print("This is your final life!")


def run():
    word = choice(open("word_list.txt").read().split())
    guessed = set()
    lives = 7
    while lives:
        show(word, guessed, lives)
        letter = input("Please enter your next guess: ")
        guessed.add(letter)
        if guessed.issuperset(word):
            return "Congratulations you win"
        if letter not in word:
            lives -= 1
    return "You lose"


print(run())
