import random
print("H A N G M A N")
while True:
    choice = input('Type "play" to play the game, "exit" to quit: ')
    if choice == "exit":
        break
    elif choice == "play":
        answer = random.choice(["python", "java", "swift", "javascript"])
        entered = []
        tries = 8
        while tries > 0:
            print("")
            print("".join(a if a in entered else "-" for a in answer))
            e = input("Input a letter: ")
            if e in entered:
                print("You've already guessed this letter")
                continue
            entered.append(e)
            if e not in answer:
                tries -= 1
            if all(a in entered for a in answer):
                print("You survived!")
                break
        print("You lost!")
