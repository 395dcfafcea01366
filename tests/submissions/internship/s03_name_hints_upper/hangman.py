import random
import time
bank = {"APPLE": "Grows on a tree", "GUITAR": "It has six strings", "DESERT": "A very dry place",
        "PENCIL": "You write with it", "ROCKET": "It goes to space"}
name = input("What is your name? ")
print("Good luck, " + name + "!")
time.sleep(1)
word, hint = random.choice(list(bank.items()))
print("Hint:", hint)
guesses = ""
turns = 6
while turns > 0:
    failed = 0
    for char in word:
        if char in guesses:
            print(char, end=" ")
        else:
            print("_", end=" ")
            failed += 1
    if failed == 0:
        print("\nYou won,", name)
        break
    guess = input("\nguess a character:").upper()
    guesses += guess
    if guess not in word:
        turns -= 1
        print("Wrong. You have", turns, "more guesses")
        if turns == 0:
            print("You lost. The word was", word)
