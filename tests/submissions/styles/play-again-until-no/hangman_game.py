import random

WORDS = open("word_list.txt").read().split()
wins = 0
games = 0


def again():
    answer = input("Would you like another go? (y/n) ").lower()
    if answer in ("y", "yes"):
        start()
    elif answer in ("n", "no"):
        print("Solved", wins, "out of", games)
    else:
        again()


def start():
    global wins, games
    games += 1
    word = WORDS[random.randrange(len(WORDS))]
    history = []
    while len([g for g in history if g not in word]) < 7:
        view = "".join(c if c in history else "*" for c in word)
        if view == word:
            wins += 1
            print("Congratulations you win")
            break
        print(view)
        history.append(input("Please enter your next guess: "))
    else:
        print("You lose")
    again()


start()
