from random import choice


class Hangman:
    words = ["python", "java", "swift", "javascript"]

    def menu(self):
        action = ""
        while action != "exit":
            action = input('Type "play" to play the game, "exit" to quit: ').strip()
            if action == "play":
                self.run()

    def hidden(self):
        return "".join(x if x in self.good else "-" for x in self.word)

    def run(self):
        self.word = choice(self.words)
        self.good, self.bad = set(), set()
        while len(self.bad) < 8 and self.hidden() != self.word:
            x = input(f"\n{self.hidden()}\nInput a letter: ")
            if len(x) != 1:
                print("You should input a single letter")
            elif x in self.word:
                self.good.add(x)
            else:
                self.bad.add(x)
                print("That letter doesn't appear in the word")
        print("You survived!" if self.hidden() == self.word else "You lost!")


print(*"HANGMAN")
Hangman().menu()
