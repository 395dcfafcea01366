import random
import re

def game():
    word = random.sample(["python", "java", "swift", "javascript"], 1)[0]
    typed = " "
    hp = 8
    while True:
        masked = re.sub("[^" + typed + "]", "-", word)
        if masked == word:
            print("You guessed the word " + word + "! You survived!")
            break
        if hp == 0:
            print("You lost! It was " + word)
            break
        print()
        print(masked)
        s = input("Input a letter: ")
        if not re.fullmatch("[a-z]", s):
            print("It is not an ASCII lowercase letter")
        elif s in typed:
            print("You already typed this letter")
        else:
            typed += s
            if s not in word:
                hp -= 1
    menu()

def menu():
    answer = input("Type 'play' to play the game, 'exit' to quit: ")
    if answer == "play":
        game()
    elif answer != "exit":
        menu()

print("H A N G M A N")
menu()
