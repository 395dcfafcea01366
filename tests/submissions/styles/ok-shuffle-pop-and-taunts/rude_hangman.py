import random

HELLO = ["Ahoy!", "Oh, you again.", "Fresh meat!", "Think you can spell?"]
JEERS = ["Ha!", "Not even close.", "My parrot does better.", "Wrong wrong wrong"]
CHEERS = ["Lucky.", "Hmph.", "Anyone could get that."]

print(random.choice(HELLO))
deck = []
for row in open("word_list.txt"):
    deck.append(row.replace("\n", ""))
for times in range(3):
    random.shuffle(deck)
word = deck.pop()

board = ["*"] * len(word)
planks = list(range(7))
while planks and board.count("*") > 0:
    if random.random() < 0.25:
        print("(the parrot squawks)")
    for square in board:
        print(square, end="")
    print()
    pick = input("Please enter your next guess: ")
    if pick in word:
        print(random.choice(CHEERS))
        board = [w if w == pick else b for w, b in zip(word, board)]
    else:
        print(random.choice(JEERS))
        planks.pop()

print("You lose" if not planks else "Congratulations you win")
print(random.choice(["Now get off my ship.", "Bye."]))
