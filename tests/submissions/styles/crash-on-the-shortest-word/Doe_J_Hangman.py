import random

LEVELS = {3: "tiny", 4: "short", 5: "short", 6: "medium", 7: "medium",
          8: "long", 9: "long", 10: "huge", 11: "huge", 12: "huge"}


def get_word():
    with open("word_list.txt") as f:
        return random.choice(f.read().split())


def play(word):
    progress = "*" * len(word)
    tries = 7
    while tries and progress != word:
        print(progress)
        guess = input("Please enter your next guess: ")
        if guess not in word:
            tries -= 1
        progress = "".join(w if w == guess else p for w, p in zip(word, progress))
    return tries > 0


secret = get_word()
print("Today's word is a " + LEVELS[len(secret)] + " one")
if play(secret):
    print("Congratulations you win")
else:
    print("You lose")
