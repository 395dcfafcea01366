import linecache
import random

# there are 100 words and linecache starts counting at 1
lineNumber = random.randint(1, 100)
word = linecache.getline("word_list.txt", lineNumber).strip()
hidden = len(word) * "*"
count = 0

while count != 7 and hidden != word:
    guess = input(hidden + "\nPlease enter your next guess: ")
    position = word.find(guess)
    if position == -1 or guess == "":
        count = count + 1
        print("Wrong guesses: %d/7" % count)
        continue
    while position != -1:
        hidden = hidden[:position] + guess + hidden[position + len(guess):]
        position = word.find(guess, position + 1)

if hidden == word:
    print(word)
    print("congratulations you win")
else:
    print("you lose")
