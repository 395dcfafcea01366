import random

rng = random.Random(2024)


def choose():
    with open("word_list.txt") as f:
        return rng.choice(f.read().split())


def report(word, guesses, lives):
    print("".join(c if c in guesses else "*" for c in word))
    print("Lives left:", lives)
    print("Guessed:", " ".join(guesses))


word, guesses, lives = choose(), [], 7
while lives > 0 and any(c not in guesses for c in word):
    report(word, guesses, lives)
    guess = input("Please enter your next guess: ")
    guesses.append(guess)
    lives -= guess not in word

print("Congratulations you win" if lives else "You lose")
