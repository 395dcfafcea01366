import random


def load():
    # my copy at home is called words.txt
    try:
        f = open("words.txt")
    except FileNotFoundError:
        f = open("word_list.txt")
    with f:
        return f.read().split()


word = random.choice(load())
stars = list("*" * len(word))
errors = 0
while errors < 7 and "*" in stars:
    print("".join(stars))
    guess = input("Please enter your next guess: ")
    places = [i for i in range(len(word)) if word[i] == guess]
    for i in places:
        stars[i] = guess
    if not places:
        errors += 1
print("you lose" if errors == 7 else "congratulations you win")
