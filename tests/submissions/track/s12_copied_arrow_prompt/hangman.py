import random
LIST = ["python", "java", "swift", "javascript"]

def mask(w, ok):
    r = ""
    for c in w:
        r += c if c in ok else "-"
    return r

print("H A N G M A N")
while input('Type "play" to play the game, "exit" to quit: > ') == "play":
    w, ok, life = random.choice(LIST), "", 8
    while life > 0 and mask(w, ok) != w:
        print("\n" + mask(w, ok))
        c = input("Input a letter: > ")
        if c in w:
            ok += c
        else:
            life -= 1
    if life > 0:
        print("You survived!")
    else:
        print("You lost!")
