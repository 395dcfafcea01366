import random


def play():
    word = random.choice(open("word_list.txt").read().split())
    tried = []
    lives = 7
    while lives:
        print("".join(c if c in tried else "*" for c in word))
        tried.append(input("Please enter your next guess: "))
        if tried[-1] not in word:
            lives -= 1
        if all(c in tried for c in word):
            print("Congratulations, you win!")
            return
    print("You lose!")


while True:
    print("(P)lay   (R)ules   (Q)uit")
    choice = input("> ").upper()
    if choice == "P":
        play()
    elif choice == "R":
        print("Guess the word one letter at a time.")
    elif choice == "Q":
        break
    else:
        print("Not an option")
