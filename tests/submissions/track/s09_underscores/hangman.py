import random
words = ['python', 'java', 'swift', 'javascript']
print("H A N G M A N")
cmd = input('Type "play" to play the game, "exit" to quit: ')
while cmd == "play":
    chosen = random.choice(words)
    left = set(chosen)
    count = 0
    while left and count < 8:
        print()
        print(''.join('_' if i in left else i for i in chosen))
        inp = input("Input a letter: ")
        if inp in chosen:
            left.discard(inp)
        else:
            count += 1
            print("That letter doesn't appear in the word")
    print("You lost!" if left else "You survived!")
    cmd = input('Type "play" to play the game, "exit" to quit: ')
