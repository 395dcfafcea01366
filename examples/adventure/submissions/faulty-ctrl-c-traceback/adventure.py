import random
import shutil
import sys
import textwrap
import time

CYAN = "\033[36m"
GREEN = "\033[32m"
RED = "\033[31m"
YELLOW = "\033[33m"
GREY = "\033[90m"
RESET = "\033[0m"
FAST = "fast" in sys.argv[1:]

stats = {"MEMORY": 50, "SANITY": 50}


def type_out(text, colour):
    print(colour, end="")
    for character in text:
        print(character, end="", flush=True)
        if not FAST:
            time.sleep(0.02)
    print(RESET, end="")


def indent(line):
    width = shutil.get_terminal_size().columns
    print(" " * ((width - len(line)) // 2), end="")


def say(text, colour=CYAN):
    for line in textwrap.wrap(text, shutil.get_terminal_size().columns):
        indent(line)
        type_out(line, colour)
        print()


def change(stat, amount):
    stats[stat] = max(0, min(100, stats[stat] + amount))
    if amount > 0:
        say(f"[+{amount} {stat}]", GREEN)
    else:
        say(f"[{amount} {stat}]", RED)
    say(f"Memory: {stats['MEMORY']}, Sanity: {stats['SANITY']}")


def choose(prompt, options):
    while True:
        answer = input(prompt).strip()
        if answer in options:
            return answer
        say("Invalid choice")


def sentence_game():
    sentence = "The key is under the clock."
    say(sentence)
    if input("Retype: ") == sentence:
        say("Correct!")
        change("MEMORY", 10)
    else:
        say("Wrong!")
        change("SANITY", -30)


def sums_game():
    for _ in range(3):
        a = random.randint(1, 9)
        b = random.randint(1, 9)
        sign = random.choice(["+", "-", "*"])
        if sign == "+":
            result = a + b
        elif sign == "-":
            result = a - b
        else:
            result = a * b
        say(f"What is {a} {sign} {b}?")
        try:
            answer = int(input("Answer: "))
        except ValueError:
            answer = None
        if answer == result:
            say("Correct!")
            change("SANITY", 20)
        else:
            say("Wrong!")
            change("MEMORY", -20)


def word_game():
    with open("words.txt") as file:
        word = random.choice(file.read().split()).upper()
    tries = 0
    while tries < 6:
        guess = input(f"Guess {tries + 1}/6: ").strip().upper()
        if len(guess) != 5:
            say("Five letters, please.")
            continue
        tries = tries + 1
        indent(guess)
        for i in range(5):
            if guess[i] == word[i]:
                type_out(guess[i], GREEN)
            elif guess[i] in word:
                type_out(guess[i], YELLOW)
            else:
                type_out(guess[i], GREY)
        print()
        if guess == word:
            say("You found the word!")
            change("MEMORY", 40)
            return
    say(f"The word was {word}.")
    change("SANITY", -40)


def door():
    say("1) Open it  2) Go back to sleep")
    if choose("Door: ", ["1", "2"]) == "2":
        say("ENDING: ASLEEP")
    elif stats["MEMORY"] >= 60 and stats["SANITY"] >= 50:
        say("ENDING: FREE")
    else:
        say("ENDING: LOST")


def main():
    say("THE LOCKED ROOM")
    say("You wake in a cold room with no idea how you came to be here.")
    name = input("Name: ").strip()
    if name == "":
        name = "Player"
    say(f"Hello, {name}.")
    while True:
        say("1) Sentence  2) Sums  3) Word  4) Door")
        choice = choose("Choice: ", ["1", "2", "3", "4"])
        if choice == "1":
            sentence_game()
        elif choice == "2":
            sums_game()
        elif choice == "3":
            word_game()
        else:
            door()
            return


main()
