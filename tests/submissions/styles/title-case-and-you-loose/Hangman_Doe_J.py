import random


class Game(object):
    def __init__(self):
        self.word = random.choice(open("word_list.txt").read().split())
        self.letters = []
        self.lives = 7

    def hidden(self):
        return "".join(x if x in self.letters else "*" for x in self.word)

    def loop(self):
        print(self.hidden())
        self.letters.append(input("Please Enter Your Next Guess: "))
        if self.letters[-1] not in self.word:
            self.lives -= 1
        if self.lives == 0:
            print("You Loose")
        elif self.hidden() == self.word:
            print("Congratulations You Win")
        else:
            self.loop()


Game().loop()
