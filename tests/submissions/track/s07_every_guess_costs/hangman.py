import random
print("H A N G M A N")
while input('Type "play" to play the game, "exit" to quit: ') != "exit":
    word = random.choice(["python", "java", "swift", "javascript"])
    letters = set()
    for _ in range(8):
        print()
        print("".join([c if c in letters else "-" for c in word]))
        guess = input("Input a letter: ")
        letters.add(guess)
        if guess not in word:
            print("That letter doesn't appear in the word")
        if letters.issuperset(word):
            print("You survived!")
            break
    else:
        print("You lost!")
