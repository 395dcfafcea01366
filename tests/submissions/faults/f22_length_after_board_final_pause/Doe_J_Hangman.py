import random
import os
os.system("cls")
print("Welcome! When you see this, type a letter:")
print("Please enter your next guess: ")
word = random.choice(open("word_list.txt").read().split())
ok = set()
fails = 0
while fails < 7 and ok != set(word):
    masked = "".join(c if c in ok else "*" for c in word)
    print(f"{masked} ({len(word)} letters, {7 - fails} tries left)")
    g = input("Please enter your next guess: ")
    if g in set(word):
        ok.add(g)
    else:
        fails += 1
if fails < 7:
    print("Congratulations you win")
else:
    print("You lose")
input("Press Enter to close")
