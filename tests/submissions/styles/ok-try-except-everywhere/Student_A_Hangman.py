import random
import sys

try:
    import pyfiglet
    print(pyfiglet.figlet_format("Hangman"))
except:
    print("H A N G M A N")

try:
    words = open("word_list.txt").read().split()
except:
    print("could not find the file, using my spare words")
    words = ["python", "keyboard", "variable"]

try:
    word = random.choice(words)
    left = list(word)
    shown = ["*" for c in word]
    errors = 0
    while errors < 7 and "*" in shown:
        print("".join(shown))
        try:
            letter = input("Please enter your next guess: ")[0]
            left.index(letter)
            while letter in left:
                shown[left.index(letter)] = letter
                left[left.index(letter)] = None
        except ValueError:
            print("Error: that letter is not in the word")
            errors += 1
        except IndexError:
            print("Error: you typed nothing")
    if errors == 7:
        print("You lose")
    else:
        print("Congratulations you win")
    sys.exit()
except:
    print("Goodbye")
