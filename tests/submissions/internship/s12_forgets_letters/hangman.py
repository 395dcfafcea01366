import random
print("~~~ HANGMAN ~~~")
word = random.choice(["apple", "yellow", "purple", "green", "violet"])
hits = set()
life = 6
shown = "_ " * len(word)
while life > 0:
    print(shown)
    g = input("Enter one letter: ").lower()
    if g in word:
        hits.add(g)
        shown = ""
        for c in word:
            shown += c + " " if c == g else "_ "
    else:
        life -= 1
        print("Oops,", life, "left")
    if hits >= set(word):
        print("You won! The word is", word)
        break
if life == 0:
    print("You lost! The word is", word)
