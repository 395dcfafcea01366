import random


class Player:
    lives = 7

    def choose(self):
        return input("Please enter your next guess : ").lower()


class Word:
    def __init__(self):
        self.text = random.choice(open("word_list.txt").readlines()).strip()
        self.shown = ["*"] * len(self.text)

    def uncover(self, letter):
        for i in range(len(self.text)):
            if self.text[i] == letter:
                self.shown[i] = letter
        return letter in self.text


me = Player()
word = Word()
while me.lives > 0 and "*" in word.shown:
    print("".join(word.shown))
    if not word.uncover(me.choose()):
        me.lives -= 1
print("Congratulations you win" if me.lives > 0 else "You lose")
