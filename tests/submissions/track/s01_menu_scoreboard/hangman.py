import random

WORDS = ("python", "java", "swift", "javascript")
won = lost = 0


def play():
    word = random.choice(WORDS)
    tried = set()
    attempts = 8
    while attempts > 0:
        print()
        print("".join(c if c in tried else "-" for c in word))
        letter = input("Input a letter: ")
        if len(letter) != 1:
            print("Please, input a single letter.")
        elif not letter.islower():
            print("Please, enter a lowercase letter from the English alphabet.")
        elif letter in tried:
            print("You've already guessed this letter.")
        else:
            tried.add(letter)
            if letter not in word:
                print("That letter doesn't appear in the word.")
                attempts -= 1
            elif set(word) <= tried:
                print(f"You guessed the word {word}!\nYou survived!")
                return True
    print("\nYou lost!")
    return False


print("H A N G M A N")
while True:
    command = input('Type "play" to play the game, "results" to show the scoreboard, and "exit" to quit: ')
    if command == "play":
        if play():
            won += 1
        else:
            lost += 1
    elif command == "results":
        print(f"Wins: {won}. Losses: {lost}.")
    elif command == "exit":
        break
