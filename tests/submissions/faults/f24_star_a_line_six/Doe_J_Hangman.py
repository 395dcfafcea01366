import random
words = open("word_list.txt").read().split()
word = words[random.randint(0, 99)]
print("Start guessing")
guesses = []
turns = 1
while turns < 7:
    if set(word) <= set(guesses):
        print("Congratulations you win")
        break
    for char in word:
        if char in guesses:
            print(char)
        else:
            print("*")
    guess = input("Please enter your next guess: ")
    guesses.append(guess)
    if guess not in word:
        turns += 1
        print("Wrong")
else:
    print("You lose")
