import random
options = ["PYTHON", "JAVA", "SWIFT", "JAVASCRIPT"]
print("H A N G M A N")
go = input("Do you want to play? (yes/no) ")
while go.lower().startswith("y"):
    random.shuffle(options)
    target = options[0]
    found = []
    errors = 0
    while errors < 8 and len(found) < len(set(target)):
        print("Word: ", end="")
        for t in target:
            print(t if t in found else "-", end="")
        print()
        u = input("Input a letter: ").upper()
        if u not in list(target):
            errors += 1
            print("Nope,", 8 - errors, "to go")
        elif u not in found:
            found.append(u)
    if errors == 8:
        print("You lost!")
    else:
        print("You survived!")
    go = input("Play again? (yes/no) ")
print("Thanks for playing!")
