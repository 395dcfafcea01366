import random
import threading


def nag():
    print("\nStill there?")


word = random.choice(open("word_list.txt").read().split())
known = set()
lives = 7
print("Type a letter, the whole word, or quit. Ready? (y/n) Only joking, off we go.")
while lives and known != set(word):
    print("".join(c if c in known else "*" for c in word))
    timer = threading.Timer(60, nag)
    timer.daemon = True
    timer.start()
    guess = input("Please enter your next guess: ").lower()
    timer.cancel()
    if guess == "quit":
        break
    if guess == word or guess in set(word):
        known.update(guess)
    else:
        lives -= 1
print("congratulations you win" if known == set(word) else "you lose")
