import random

def readWords(name):
    """Return the words in a file as a list."""
    result = []
    for line in open(name):
        result.append(line[:-1])
    return result

words = readWords("word_file.txt")
word = words[random.randint(0, len(words))]
remaining = set(word)
chances = 7
while remaining and chances > 0:
    for c in word:
        print("*" if c in remaining else c, end="")
    print("")
    print("Please enter your next guess: ", end="")
    g = input()
    if g in word:
        remaining.discard(g)
    else:
        chances -= 1
if remaining:
    print("You lose")
else:
    print("Congratulations you win")
