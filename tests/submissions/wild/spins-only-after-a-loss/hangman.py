import random

word = random.choice(open("word_list.txt").read().split())
shown = "*" * len(word)
lives = 7
won = False

while not won:
    if lives > 0:
        print(shown)
        guess = input("Please enter your next guess: ")
        if guess in word:
            shown = "".join(guess if w == guess else s for w, s in zip(word, shown))
        else:
            lives -= 1
            if lives == 0:
                print("you lose")
        won = shown == word
print("congratulations you win")
