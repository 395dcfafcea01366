import random

PATH = "C:\\Users\\Student_A\\Desktop\\hangman project\\word_list.txt"

with open(PATH) as f:
    words = f.read().split()
word = words[random.randrange(0, len(words) - 1)]

state = "*" * len(word)
lives = 7
while True:
    print("Please enter your next guess: ")
    print(state)
    key = input()
    if key in word:
        state = "".join(key if key == c else state[i] for i, c in enumerate(word))
    else:
        lives -= 1
    if state == word:
        print("Congratulations you win")
        break
    if lives == 0:
        print("You lose")
        break
