import random
import re
import time

started = time.time()
dice = random.Random(int(started))

text = open("word_list.txt", "rb").read().decode()
words = re.findall("[a-z]+", text)
word = words[dice.randrange(0, len(words))]

correct = " "
strikes = ""
while True:
    puzzle = re.sub("[^" + correct + "]", "*", word)
    if puzzle == word:
        print("Congratulations you win")
        break
    if strikes == "XXXXXXX":
        print("You lose")
        break
    print(time.strftime("[%H:%M:%S]"), "Strikes:", strikes or "none")
    print(puzzle)
    guess = input("Please enter your next guess: ")
    if re.fullmatch("[a-z]", guess) and guess in word:
        correct += guess
    else:
        strikes += "X"

print("That took", round(time.time() - started), "seconds")
