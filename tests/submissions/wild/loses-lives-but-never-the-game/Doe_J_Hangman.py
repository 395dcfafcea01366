import random

word = random.choice(open("word_list.txt").read().split())
got = []
lives = 7
while True:
    print("".join(c if c in got else "*" for c in word))
    guess = input("Please enter your next guess: ")
    if guess in word:
        got.append(guess)
        if all(c in got for c in word):
            print("Congratulations you win")
            break
    else:
        lives -= 1
        if lives == 0:
            print("Game over! The word was", word)
            break
        print("You lose a life")
