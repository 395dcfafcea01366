# Problem Set 2
import random
import string

WORDLIST_FILENAME = "words.txt"


def load_words():
    print("Loading word list from file...")
    in_file = open(WORDLIST_FILENAME, 'r', encoding='utf-8')
    wordlist = in_file.readline().split()
    print("  ", len(wordlist), "words loaded.")
    return wordlist


def is_word_guessed(secret_word, letters_guessed):
    for c in secret_word:
        if c.isalpha() and c not in letters_guessed:
            return False
    return True


def get_guessed_word(secret_word, letters_guessed):
    s = ''
    for c in secret_word:
        if c in letters_guessed or not c.isalpha():
            s += c
        else:
            s += '_ '
    return s


def get_available_letters(letters_guessed):
    return ''.join(c for c in string.ascii_lowercase if c not in letters_guessed)


def hangman(secret_word):
    guessed = []
    left = 6
    print("Welcome to the game Hangman!")
    print("I am thinking of a word that is", len(secret_word), "letters long.")
    print(get_guessed_word(secret_word, guessed))
    while left > 0 and not is_word_guessed(secret_word, guessed):
        print("-------------")
        print("You have", left, "guesses left.")
        print("Available letters:", get_available_letters(guessed))
        g = input("Please guess a letter: ").lower()
        if len(g) != 1 or not g.isalpha():
            print("Oops! That is not a valid letter:", get_guessed_word(secret_word, guessed))
        elif g in guessed:
            print("Oops! You've already guessed that letter:", get_guessed_word(secret_word, guessed))
        else:
            guessed.append(g)
            if g in secret_word:
                print("Good guess:", get_guessed_word(secret_word, guessed))
            else:
                left -= 1
                print("Oops! That letter is not in my word:", get_guessed_word(secret_word, guessed))
    print("-------------")
    if left > 0:
        print("Congratulations, you won!")
        print("Your total score for this game is:", left * len(set(secret_word)))
    else:
        print("Sorry, you ran out of guesses. The word was " + secret_word + ".")


if __name__ == "__main__":
    hangman(random.choice(load_words()))
