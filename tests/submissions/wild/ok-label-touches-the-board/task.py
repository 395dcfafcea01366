import random

file = open("word_list.txt", "r")
words = file.read().splitlines()
file.close()
answer = words[random.randrange(len(words))]
hidden = "*" * len(answer)
wrong = 0

while wrong < 7 and hidden != answer:
    print("The word is" + hidden)
    guess = input("Please enter your next guess: ")
    new = ""
    for i in range(len(answer)):
        if answer[i] == guess:
            new = new + guess
        else:
            new = new + hidden[i]
    if guess not in answer:
        wrong = wrong + 1
    hidden = new

print("The word was" + answer)
if hidden == answer:
    print("congratulations you win")
else:
    print("you lose")
