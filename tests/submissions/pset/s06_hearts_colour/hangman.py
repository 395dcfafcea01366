from random import randrange
import time
GREEN = "\033[92m"
END = "\033[0m"
words = []
for line in open("words.txt", encoding="utf-8"):
    words.extend(line.split())
answer = words[randrange(len(words))]
todo = set(answer) - {"-"}
available = "abcdefghijklmnopqrstuvwxyz"
bad = set()
print("*** Hangman ***")
while todo and len(bad) < 6:
    time.sleep(0.3)
    print("Guesses:", "♥" * (6 - len(bad)))
    print("Available letters:", available)
    print(*["_" if c in todo else GREEN + c + END for c in answer])
    letter = input("Please guess a letter: ").lower()
    if len(letter) != 1:
        continue
    available = available.replace(letter, "")
    todo.discard(letter)
    if letter not in answer:
        bad.add(letter)
print("Sorry, you ran out of guesses." if todo else "Congratulations, you won!")
