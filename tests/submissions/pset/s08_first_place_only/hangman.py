import random
with open("words.txt") as f:
    w = random.choice(f.read().split())
slots = ["-" if c == "-" else "_ " for c in w]
rest = "abcdefghijklmnopqrstuvwxyz"
tries = 6
while tries > 0 and "_ " in slots:
    print("".join(slots))
    print(f"You have {tries} guesses left.\nAvailable letters: {rest}")
    a = input("Please guess a letter: ")
    rest = rest.replace(a, "")
    if a in w:
        slots[w.index(a)] = a
        print("Good guess!")
    else:
        tries -= 1
        print("Oops!")
if tries:
    print("Congratulations, you won!")
else:
    print(f"Sorry, you ran out of guesses. The word was {w}.")
