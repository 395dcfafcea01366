import random

woerter = open("word_list.txt").read().split()
nochmal = "j"
while nochmal == "j":
    wort = random.choice(woerter)
    geraten = set()
    fehler = 0
    while fehler < 7 and not set(wort) <= geraten:
        print("Wort:", "".join(b if b in geraten else "*" for b in wort))
        buchstabe = input("Nächster Buchstabe: ")
        geraten.add(buchstabe)
        if buchstabe not in wort:
            fehler += 1
    if fehler < 7:
        print("Gewonnen!")
    else:
        print("Leider verloren!")
    nochmal = input("Noch einmal? (j/n) ")
