import queue
import random
import threading
import time

guesses = queue.Queue()


def ask():
    guesses.put(input("Please enter your next guess: "))


with open("word_list.txt") as f:
    word = random.choice(f.read().split())
left = set(word)
lives = 7
started = time.time()

while left and lives:
    print("".join("*" if c in left else c for c in word))
    threading.Thread(target=ask, daemon=True).start()
    while guesses.empty():
        time.sleep(0.05)
    guess = guesses.get().lower()
    if guess in word:
        left.discard(guess)
    else:
        lives -= 1

print("You lose" if left else "Congratulations you win")
print("That took", round(time.time() - started), "seconds")
