import os
import random

def draw(n):
    p = [c if i < n else " " for i, c in enumerate("O|/\\/\\")]
    print(" +---+")
    print(f" {p[0]}   |")
    print(f"{p[2]}{p[1]}{p[3]}  |")
    print(f"{p[4]} {p[5]}  |")
    print("=======")

def main():
    input("Press Enter to start...")
    word = random.choice("apple server binary module syntax".split())
    good, bad = set(), []
    while len(bad) < 6 and good != set(word):
        os.system("cls" if os.name == "nt" else "clear")
        draw(len(bad))
        print("".join(c if c in good else "_" for c in word))
        print("Misses:", " ".join(bad))
        g = input("Guess a letter or the whole word: ").strip().lower()
        if g == word:
            good = set(word)
        elif len(g) == 1 and g in word:
            good.add(g)
        elif g and g not in bad:
            bad.append(g)
    draw(len(bad))
    if good == set(word):
        print("Congratulations, it was", word)
    else:
        print("Better luck next time, it was", word)
    input("Press Enter to exit")

main()
