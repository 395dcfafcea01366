import random

def play(word, seen, left):
    view = "".join(c + " " if c in seen else "_ " for c in word)
    if "_" not in view:
        print("Congratulations, you won! The word was", word)
        return
    if left == 0:
        print("Sorry, you ran out of guesses. The word was", word)
        return
    if left <= 2:
        print("Hint: the word has", sum(c in "aeiou" for c in word), "vowels")
    print("\nSo far:", view)
    print("Available letters:", *sorted(set("abcdefghijklmnopqrstuvwxyz") - set(seen)))
    print("Please guess a letter: ", end="")
    g = input().lower()[:1]
    if g in word or g in seen:
        play(word, seen + [g], left)
    else:
        play(word, seen + [g], left - 1)

with open("words.txt", encoding="utf-8") as fh:
    pool = fh.read().split()
random.shuffle(pool)
play(pool[0], [], 6)
