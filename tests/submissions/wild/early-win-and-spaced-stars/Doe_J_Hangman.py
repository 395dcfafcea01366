import random

word = random.choice(open("word_list.txt").read().split())
needed = len(set(word))
correct = []
lives = 7
while lives > 0:
    print(*[c if c in correct else "*" for c in word])
    guess = input("Please enter your next guess: ")
    for c in word:
        if c == guess:
            correct.append(c)
    if guess not in word:
        lives -= 1
    if len(correct) >= needed:
        print("congratulations you win")
        break
else:
    print("you lose")
