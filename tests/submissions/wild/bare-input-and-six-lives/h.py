import random

w = random.choice(open("word_list.txt").read().split())
b = ["*"] * len(w)
n = 1
while n < 7 and "*" in b:
    print("".join(b))
    g = input()
    if g not in w:
        n += 1
    for i in range(len(w)):
        if w[i] == g:
            b[i] = g
if "*" in b:
    print("you lose")
else:
    print("congratulations you win")
