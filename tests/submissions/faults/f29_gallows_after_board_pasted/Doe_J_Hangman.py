import random
import os
word_list = ("planet", "animal", "butter", "circle", "danger", "energy", "flower", "hammer")
PARTS = ["head", "body", "left arm", "right arm", "left leg", "right leg", "rope"]

def draw(n):
    print("+----+")
    for part in PARTS[:n]:
        print("|  " + part)
    print("======")

word = random.choice(word_list)
tried = set()
n = 0
while n < len(PARTS) and not tried.issuperset(word):
    os.system("cls||clear")
    print("".join(c if c in tried else "*" for c in word))
    draw(n)
    g = input("Please enter your next guess: ").lower()
    if g not in tried and g not in word:
        n += 1
    tried.add(g)
if n == len(PARTS):
    print("You lose")
else:
    print("Congratulations you win")
