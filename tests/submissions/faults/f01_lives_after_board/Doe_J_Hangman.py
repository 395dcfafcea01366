import random

MAX_LIVES = 7
PROMPT = "Please enter your next guess: "

with open("word_list.txt") as f:
    word = random.choice(f.read().split())
guessed = set()
lives = MAX_LIVES
while lives > 0 and not set(word) <= guessed:
    print("".join(c if c in guessed else "*" for c in word))
    print(f"You have {lives} lives left")
    guess = input(PROMPT).lower()
    if guess not in word and guess not in guessed:
        lives -= 1
    guessed.add(guess)
print("Congratulations you win" if lives else "You lose")
