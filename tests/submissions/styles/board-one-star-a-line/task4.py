import random

wordfile = open("word_list.txt", "r")
wordlist = wordfile.read().split()
word = random.choice(wordlist)
guesses = ""
turns = 7

while turns > 0:
    hidden = [char for char in word if char not in guesses]
    if len(hidden) == 0:
        print("congratulations you win")
        break
    for char in word:
        if char in guesses:
            print(char)
        else:
            print("*")
    guess = input("Please enter your next guess: ")
    guesses += guess
    if guess not in word:
        turns -= 1
        if turns == 0:
            print("you lose")
