from .settings import LIVES, PROMPT


class Game:
    def __init__(self, word):
        self.word = word
        self.slots = ["*"] * len(word)
        self.lives = LIVES

    def guess(self, letter):
        places = [i for i, c in enumerate(self.word) if c == letter]
        for i in places:
            self.slots[i] = letter
        if not places:
            self.lives -= 1

    def run(self):
        while self.lives:
            print(*self.slots, sep="")
            self.guess(input(PROMPT).lower())
            if "*" not in self.slots:
                print("Congratulations you win")
                break
        else:
            print("You lose")
