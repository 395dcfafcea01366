import random

steps = ["", "base", "post", "beam", "rope", "head", "body"]

word = random.choice(open("word_list.txt").read().split())
found = ["*"] * len(word)
wrong = 0
print("I am thinking of a word")

while wrong < 7:
    letter = input("Please enter your next guess: ")
    if letter in word:
        for i in range(len(word)):
            if word[i] == letter:
                found[i] = letter
    else:
        wrong += 1
        print("I draw the " + steps[wrong])
    print("".join(found))
    if "*" not in found:
        print("Congratulations you win")
        break

if wrong == 7:
    print("You lose")
