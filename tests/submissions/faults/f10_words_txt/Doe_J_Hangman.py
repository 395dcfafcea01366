import random
FILENAME = "words.txt"

class Hangman:
    def __init__(self):
        with open(FILENAME) as f:
            self.word = random.choice(f.read().split())
        self.missing = set(self.word)
        self.lives = 7

    def step(self):
        print("".join("*" if c in self.missing else c for c in self.word))
        g = input("Please enter your next guess: ")
        self.missing.discard(g)
        if g not in self.word:
            self.lives -= 1

h = Hangman()
while h.lives and h.missing:
    h.step()
print("You lose" if h.missing else "Congratulations you win")
