import random
file = open("word_list.txt", "r")
lines = file.readlines()
file.close()
word = random.choice(lines)[:-1]
hidden = "*" * len(word)
count = 0
while count < 7:
    print(hidden)
    guess = input("Please enter your next guess: ")
    new = ""
    for i in range(len(word)):
        if word[i] == guess:
            new = new + guess
        else:
            new = new + hidden[i]
    hidden = new
    if guess not in word:
        count = count + 1
    if hidden == word:
        print("Congradulations " + "you win")
        exit()
print("You lose")
