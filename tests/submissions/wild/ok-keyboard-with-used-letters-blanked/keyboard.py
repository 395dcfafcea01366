import random

ROWS = ["qwertyuiop", "asdfghjkl", "zxcvbnm"]
PARTS = ["head", "body", "left arm", "right arm", "left leg", "right leg", "rope"]

words = open("word_list.txt").read().split()
word = random.sample(words, 1)[0]
used = []
drawn = []

while len(drawn) < len(PARTS):
    for row in ROWS:
        print("".join("_" if key in used else key for key in row))
    print("Drawn so far:", ", ".join(drawn))
    print("\n\t" + "".join(c if c in used else "*" for c in word) + "  \n")
    print("Please enter your next guess: ", end="")
    key = input().lower()
    used.append(key)
    if key not in word:
        drawn.append(PARTS[len(drawn)])
    elif all(c in used for c in word):
        print("Congratulations you win")
        break
else:
    print("You lose")
