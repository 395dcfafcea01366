import random
from collections import defaultdict

index = defaultdict(list)
for entry in open("word_list.txt"):
    index[entry[0]].append(entry.strip())

page = random.choice(sorted(index))
word = random.choice(index[page])

places = defaultdict(list)
for n, c in enumerate(word):
    places[c].append(n)

line = ["*"] * len(word)
lives = 7
while lives and "*" in line:
    print("".join(line))
    c = input("Please enter your next guess: ")
    for n in places[c]:
        line[n] = c
    if not places[c]:
        lives -= 1

print("Congratulations you win" if lives else "You lose")
