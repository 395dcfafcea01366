import random

def choose_word(wordlist):
    # return random.choice(wordlist)
    return wordlist[0]  # for testing

def hangman(word):
    guessed = set()
    left = 6
    while left:
        print(left, "guesses left")
        print("Available letters:", "".join(sorted(set("abcdefghijklmnopqrstuvwxyz") - guessed)))
        print("".join(c if c in guessed else "_ " for c in word))
        g = input("Please guess a letter: ")
        guessed.add(g)
        if g not in word:
            left -= 1
        if guessed >= set(word):
            return "Congratulations, you won!"
    return "Sorry, you ran out of guesses. The word was " + word

print(hangman(choose_word(open("words.txt").readline().split())))
