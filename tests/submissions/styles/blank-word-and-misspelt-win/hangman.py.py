import random

contents = open("word_list.txt").read()
word = random.choice(contents.split("\n"))


def asterisks(letters):
    result = ""
    for character in word:
        if character in letters:
            result = result + character
        else:
            result = result + "*"
    return result


letters = []
counter = 0
while counter < 7 and asterisks(letters) != word:
    print(asterisks(letters))
    letter = input("Please enter your next guess: ")
    letters.append(letter)
    if letter not in word:
        counter = counter + 1

if counter == 7:
    print("you lose")
else:
    print("congradulations you win")
