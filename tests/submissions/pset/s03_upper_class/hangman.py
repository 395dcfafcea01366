import random
from string import ascii_uppercase


class Game:
    def __init__(self, word):
        self.word = word.upper()
        self.tried = {"-"}
        self.misses = []

    def __str__(self):
        return " ".join(c if c in self.tried else "_" for c in self.word)

    def solved(self):
        return set(self.word) <= self.tried

    def turn(self):
        print("=" * 30)
        print(f"Word: {self}   ({6 - len(self.misses)} guesses left)")
        print("Missed:", ", ".join(self.misses))
        print("Available letters:", "".join(c for c in ascii_uppercase if c not in self.tried))
        c = input("Please guess a letter: ").strip().upper()
        if len(c) != 1 or c in self.tried:
            print("One new letter, please.")
            return
        self.tried.add(c)
        if c not in self.word:
            self.misses.append(c)


with open("words.txt", encoding="utf8") as f:
    game = Game(random.choice(f.readline().split()))
while not game.solved() and len(game.misses) < 6:
    game.turn()
if game.solved():
    print("CONGRATULATIONS, YOU WON!")
else:
    print("SORRY, YOU RAN OUT OF GUESSES. THE WORD WAS", game.word)
