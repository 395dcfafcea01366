import random

word = random.choice(["python", "kettle", "violin", "orbit"])
name = input("What is your name? ")
guessed = set()
lives = 6

while lives > 0 and set(word) - guessed:
    print(" ".join(letter if letter in guessed else "_" for letter in word))
    print("Lives left:", lives)
    guess = input("Guess a letter: ").lower()
    guessed.add(guess)
    if guess not in word:
        lives -= 1

if lives > 0:
    print(f"You won, {name}!")
else:
    print("Game over. The word was", word)
