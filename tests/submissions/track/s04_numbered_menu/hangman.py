import random
import sys
langs = "python java swift javascript".split()
while True:
    print("H A N G M A N")
    print("1. Play")
    print("2. Exit")
    pick = input("Choose an option: ")
    if pick == "2":
        sys.exit()
    if pick != "1":
        print("Unknown option")
        continue
    w = langs[random.randint(0, 3)]
    out = "-" * len(w)
    mistakes = 0
    while mistakes < 8:
        print("Attempts left:", 8 - mistakes)
        print(out)
        l = input("Input a letter: ").lower()
        if l not in w:
            mistakes += 1
        for k in range(len(w)):
            if w[k] == l:
                out = out[:k] + l + out[k + 1:]
        if out == w:
            print("You survived!")
            break
    else:
        print("You lost!")
