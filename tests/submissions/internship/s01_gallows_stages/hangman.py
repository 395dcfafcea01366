import random

STAGES = [
    "  _____\n  |   |\n  |\n  |\n  |\n__|__",
    "  _____\n  |   |\n  |   O\n  |\n  |\n__|__",
    "  _____\n  |   |\n  |   O\n  |   |\n  |\n__|__",
    "  _____\n  |   |\n  |   O\n  |  /|\n  |\n__|__",
    "  _____\n  |   |\n  |   O\n  |  /|\\\n  |\n__|__",
    "  _____\n  |   |\n  |   O\n  |  /|\\\n  |  /\n__|__",
    "  _____\n  |   |\n  |   O\n  |  /|\\\n  |  / \\\n__|__",
]
word = random.choice(["apple", "laptop", "coding", "intern", "network"])
guessed = []
wrong = 0
print("Welcome to Hangman!")
while wrong < 6:
    print(STAGES[wrong])
    print("Word:", " ".join(c if c in guessed else "_" for c in word))
    print("Guessed letters:", ", ".join(guessed))
    guess = input("Guess a letter: ").lower()
    if len(guess) != 1 or not guess.isalpha():
        print("Please enter a single letter.")
        continue
    if guess in guessed:
        print("You already guessed that.")
        continue
    guessed.append(guess)
    if guess not in word:
        wrong += 1
        print("Wrong! Attempts left:", 6 - wrong)
    elif all(c in guessed for c in word):
        print("Congratulations! You guessed the word:", word)
        break
else:
    print(STAGES[6])
    print("Game over! The word was:", word)
