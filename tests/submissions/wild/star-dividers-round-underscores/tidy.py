import random

word = random.choice(open("word_list.txt").read().split())
hint = ["_"] * len(word)
wrong = 0
running = True
while running:
    print("**********")
    print(" ".join(hint))
    print("**********")
    guess = input("Enter a letter: ").lower()
    if guess in word:
        for i in range(len(word)):
            if word[i] == guess:
                hint[i] = guess
    else:
        wrong += 1
    if "_" not in hint:
        print("YOU WIN!")
        running = False
    elif wrong >= 7:
        print("YOU LOSE!")
        running = False
