import random, string

def board(w, got):
    for ch in w:
        print(ch if ch in got else "_", end=" ")
    print()

f = open("./words.txt")
line = f.readline()
f.close()
secret = random.choice(line.strip().split(" "))
got = "-"
guesses = 6
warnings = 3
print("I am thinking of a word that is %d letters long." % len(secret))
print("You have %d warnings left." % warnings)
while guesses:
    print("- - - - - - - -")
    print("You have %d guesses left." % guesses)
    print("Available letters: %s" % [c for c in string.ascii_lowercase if c not in got])
    board(secret, got)
    g = input("Please guess a letter: ").lower()
    if not g.isalpha() or len(g) > 1 or g in got:
        if warnings > 0:
            warnings -= 1
            print("Oops! You have %d warnings left." % warnings)
        else:
            guesses -= 1
        continue
    got += g
    if g not in secret:
        print("Oops! That letter is not in my word.")
        guesses -= 1
    elif all(c in got for c in secret):
        board(secret, got)
        print("Congratulations, you won!")
        break
else:
    print("Sorry, you ran out of guesses. The word was %s." % secret)
