import random


def random_line(name):
    # keeps one line at a time so it would work on a huge file too
    kept = None
    with open(name) as f:
        for number, line in enumerate(f, start=1):
            if random.randrange(number) == 0:
                kept = line
    return kept.strip()


def boards(word):
    seen = []
    while True:
        seen.append((yield "".join(c if c in seen else "*" for c in word)))


word = random_line("word_list.txt")
maker = boards(word)
board = next(maker)
for life in range(7):
    while board != word:
        print(board)
        letter = input("Please enter your next guess: ")
        if letter not in word:
            break
        board = maker.send(letter)
    else:
        print("congratulations you win")
        break
else:
    print("you lose")
