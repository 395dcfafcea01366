import random

def one_round():
    pool = ["python", "java", "swift", "javascript"]
    word = pool[random.randint(0, 4)]
    state = ["-"] * len(word)
    misses = []
    while "-" in state:
        print()
        print(*state, sep="")
        ch = input("Input a letter: ")
        state = [a if a == ch else b for a, b in zip(word, state)]
        if ch not in word and ch not in misses:
            misses.append(ch)
        if len(misses) == 8:
            print("You lost!")
            return
    print("You survived!")

print("H A N G M A N")
while input('Type "play" to play the game, "exit" to quit: ') == "play":
    one_round()
