import random
def hangman():
    word = random.choice(["apple", "engine", "market", "silver", "button"])
    used = set()
    attempts = 6
    while attempts > 0:
        current = " ".join(c if c in used else "_" for c in word)
        print("\nCurrent word:", current)
        if current == word:
            print("Congratulations!")
            return
        g = input("Enter your guess: ").lower()
        if g in used:
            print("Already tried.")
        elif g in word:
            print("Correct!")
        else:
            attempts -= 1
            print(f"Incorrect, {attempts} attempts remain.")
        used.add(g)
    print("Game over! The word was", word)
hangman()
