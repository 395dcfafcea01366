"""The Locked Room, driven by tables of outcomes and menus."""

import operator
import sys
from pathlib import Path
from random import randrange
from shutil import get_terminal_size
from textwrap import wrap
from time import sleep

CODES = {"cyan": 36, "green": 32, "red": 31, "yellow": 33, "grey": 90, "white": 37}
OPERATORS = [("+", operator.add), ("-", operator.sub), ("*", operator.mul)]
SENTENCE = "The key is under the clock."
OUTCOMES = {
    ("sentence", True): ("Correct!", "Memory", 10),
    ("sentence", False): ("Wrong!", "Sanity", -30),
    ("sum", True): ("Correct!", "Sanity", 20),
    ("sum", False): ("Wrong!", "Memory", -20),
    ("word", True): ("You found the word!", "Memory", 40),
    ("word", False): ("The word was {word}.", "Sanity", -40),
}
NEEDED = {"Memory": 60, "Sanity": 50}
ENDINGS = {
    "FREE": "Daylight spills in, and you know the way home.",
    "LOST": "The corridor beyond goes on and on and on.",
    "ASLEEP": "The floor is softer than it looks.",
}


def pick(items):
    return items[randrange(len(items))]


class Screen:
    def __init__(self, slow):
        self.slow = slow

    def paint(self, line, colours):
        margin = (get_terminal_size().columns - len(line)) // 2
        sys.stdout.write(" " * margin)
        for index, character in enumerate(line):
            sys.stdout.write(f"\033[{CODES[colours[index]]}m{character}\033[0m")
            sys.stdout.flush()
            if self.slow:
                sleep(0.02)
        sys.stdout.write("\n")

    def say(self, text, colour="white"):
        for line in wrap(text, 76):
            self.paint(line, [colour] * len(line))

    def menu(self, prompt, entries):
        options = {str(number): entry for number, entry in enumerate(entries, 1)}
        while True:
            print()
            for key, (label, _) in options.items():
                self.say(f"{key}. {label}")
            reply = input(prompt).strip()
            if reply in options:
                return options[reply][1]
            self.say("Invalid choice", "red")


class Adventure:
    def __init__(self, screen):
        self.screen = screen
        self.stats = {"Memory": 50, "Sanity": 50}
        self.ending = None

    def settle(self, game, won, **details):
        message, stat, amount = OUTCOMES[game, won]
        self.stats[stat] = min(max(self.stats[stat] + amount, 0), 100)
        self.screen.say(message.format(**details))
        self.screen.say(f"[{amount:+} {stat.upper()}]", "green" if amount > 0 else "red")
        self.screen.say(", ".join(f"{name}: {value}" for name, value in self.stats.items()))

    def sentence(self):
        self.screen.say("The ink is fading. Copy it out before it disappears for good.")
        self.screen.say(SENTENCE, "yellow")
        self.settle("sentence", input("Retype: ") == SENTENCE)

    def sums(self):
        self.screen.say("Chalk scratches across the wall.")
        for _ in range(3):
            symbol, apply = pick(OPERATORS)
            left, right = randrange(9) + 1, randrange(9) + 1
            print()
            self.screen.say(f"What is {left} {symbol} {right}?")
            self.settle("sum", input("Answer: ").strip() == str(apply(left, right)))

    def ask_guess(self, number):
        while len(guess := input(f"Guess {number}/6: ").strip().upper()) != 5:
            self.screen.say("Five letters, please.")
        return guess

    def wordle(self):
        word = pick(Path("words.txt").read_text().upper().split())
        self.screen.say("The box has a row of brass dials.")
        for number in range(1, 7):
            guess = self.ask_guess(number)
            colours = ["green" if c == word[i] else "yellow" if c in word else "grey" for i, c in enumerate(guess)]
            self.screen.paint(guess, colours)
            if guess == word:
                break
        self.settle("word", guess == word, word=word)

    def door(self):
        ready = all(self.stats[stat] >= least for stat, least in NEEDED.items())
        entries = [("Turn the handle", "FREE" if ready else "LOST"), ("Lie down again", "ASLEEP")]
        self.ending = self.screen.menu("Door: ", entries)

    def run(self):
        print()
        self.screen.say("THE LOCKED ROOM", "cyan")
        print()
        self.screen.say("You wake in a cold room with no idea how you came to be here.", "cyan")
        self.screen.say(f"Hello, {input('Name: ').strip() or 'Player'}.")
        places = [
            ("Read the note", self.sentence),
            ("Study the wall", self.sums),
            ("Try the puzzle box", self.wordle),
            ("Walk to the exit", self.door),
        ]
        while self.ending is None:
            self.screen.menu("Choice: ", places)()
        self.screen.say(ENDINGS[self.ending])
        self.screen.say(f"ENDING: {self.ending}", "yellow")


if __name__ == "__main__":
    display = Screen(slow="fast" not in sys.argv[1:])
    try:
        Adventure(display).run()
    except KeyboardInterrupt:
        print("\n")
        display.say("Farewell, traveller.")
