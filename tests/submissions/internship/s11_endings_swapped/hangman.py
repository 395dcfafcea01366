import random

def finished(progress):
    return "_" not in progress

def update(word, progress, g):
    return "".join(w if w == g else p for w, p in zip(word, progress))

word = random.choice(["apple", "coffee", "pizza", "noodle", "butter"])
progress = "_" * len(word)
incorrect = 0
while incorrect < 6 and not finished(progress):
    print("\nWord ->", " ".join(progress))
    print("Incorrect guesses: %d of 6" % incorrect)
    g = input(">> ").lower()
    progress = update(word, progress, g)
    if g not in word:
        incorrect += 1
if incorrect == 6:
    print("Congratulations! The word was", word)
else:
    print("Game over! The word was", word)
