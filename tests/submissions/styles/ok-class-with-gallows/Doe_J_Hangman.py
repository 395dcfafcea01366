from random import randrange


class Gallows:
    PARTS = ["O", "|", "/", "\\", "|", "/", "\\"]
    PICTURE = """
   +----+
   |    {0}
   |   {2}{1}{3}
   |    {4}
   |   {5} {6}
  _|_______"""

    def draw(self, mistakes):
        shown = self.PARTS[:mistakes] + [" "] * (7 - mistakes)
        print(self.PICTURE.format(*shown))


class Hangman:
    def __init__(self, filename):
        with open(filename, "r") as f:
            self.words = [line.strip() for line in f if line.strip()]
        self.secret = self.words[randrange(len(self.words))]
        self.right = set()
        self.wrong = set()
        self.gallows = Gallows()

    def __str__(self):
        return "".join(c if c in self.right else "*" for c in self.secret)

    @property
    def solved(self):
        return self.right == set(self.secret)

    def take_turn(self):
        self.gallows.draw(len(self.wrong))
        print("Misses:", ", ".join(sorted(self.wrong)))
        print(self)
        letter = input("Please enter your next guess: ").strip().lower()
        if len(letter) != 1:
            print("One letter at a time please")
        elif letter in self.secret:
            self.right.add(letter)
        else:
            self.wrong.add(letter)

    def play(self):
        while not self.solved and len(self.wrong) < 7:
            self.take_turn()
        self.gallows.draw(len(self.wrong))
        print("Congratulations you win" if self.solved else "You lose")


if __name__ == "__main__":
    Hangman("word_list.txt").play()
