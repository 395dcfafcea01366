import random

INSTRUCTIONS = """Welcome to hangman! How to play:
1. I think of a word and hide it behind stars.
2. You type a letter and press Enter.
3. Find all the letters and congratulations you win.
4. Make seven mistakes and you lose.
Are you ready? Here we go!
"""


def main():
    print(INSTRUCTIONS)
    with open("word_list.txt") as wordfile:
        numbered = dict(enumerate(wordfile.read().split()))
    word = numbered[random.choice(list(numbered))]
    found = []
    mistakes = 0
    while mistakes < 7:
        if mistakes == 6:
            print("Careful, one more mistake and you lose!")
        print("".join([c if c in found else "*" for c in word]))
        guess = input("Please enter your next guess: ")
        if guess in word:
            found.append(guess)
        else:
            mistakes += 1
        if all(c in found for c in word):
            print("Congratulations you win")
            return
    print("You lose")


main()
