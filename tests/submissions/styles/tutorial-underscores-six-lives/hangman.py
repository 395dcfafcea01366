import random

BODY = ["", "head", "head, body", "head, body, arm", "head, body, arms",
        "head, body, arms, leg", "head, body, arms, legs"]


def get_word():
    with open("word_list.txt") as f:
        return random.choice(f.read().split()).upper()


def play(word):
    completion = ["_"] * len(word)
    tried = []
    tries = 6
    while "_" in completion and tries > 0:
        print("On the gallows:", BODY[6 - tries])
        print(" ".join(completion))
        guess = input("Guess a letter: ").upper()
        if guess in tried:
            print("Already tried", guess)
        elif guess in word:
            for i, c in enumerate(word):
                if c == guess:
                    completion[i] = c
        else:
            tries -= 1
        tried.append(guess)
    if tries > 0:
        print("Congratulations, you win!")
    else:
        print("You lose! It was " + word)


play(get_word())
