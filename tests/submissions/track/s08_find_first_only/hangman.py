import random
def start():
    key = random.choice(("python", "java", "swift", "javascript"))
    field = ["-" for c in key]
    n = 8
    while n > 0:
        print("\n" + "".join(field))
        c = input("Input a letter: ")
        pos = key.find(c)
        if pos < 0:
            print("No such letter in the word")
            n -= 1
        else:
            field[pos] = c
        if "".join(field) == key:
            print("You survived!")
            return
    print("You are hanged!")
print("H A N G M A N")
while True:
    m = input('Type "play" to play the game, "exit" to quit: ')
    if m == "play": start()
    if m == "exit": quit()
