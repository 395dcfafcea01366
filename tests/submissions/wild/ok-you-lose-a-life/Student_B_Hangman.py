import random

word = random.choice(open("word_list.txt").read().split())
display = "*" * len(word)
lives = 7
print("Every wrong letter means you lose a life.")

while True:
    print(display)
    guess = input("Please enter your next guess: ").lower()
    if guess in word:
        display = "".join(w if w == guess else d for w, d in zip(word, display))
        print("Correct, you keep your lives")
    else:
        lives -= 1
        print("Wrong, you lose a life!", lives, "left")
    if display == word:
        print("Congratulations you win")
        break
    if lives == 0:
        print("You lose")
        break
