import random


class Bag:
    def __init__(self):
        with open("word_list.txt") as f:
            # the last one is always blank so leave it out
            self.items = f.read().splitlines()[:-1]
        random.shuffle(self.items)

    def take(self):
        return self.items.pop(0)


word = Bag().take()
said = []
lives = 7
while lives > 0 and set(word) - set(said):
    for c in word:
        print(c if c in said else "*", end="")
    said.append(input("\nPlease enter your next guess: "))
    if said[-1] not in word:
        lives -= 1

if lives > 0:
    print("Congratulations you win")
else:
    print("You lose")
