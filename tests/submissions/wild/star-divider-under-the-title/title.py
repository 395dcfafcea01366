import random

print("Hangman")
print("*******")
print()
word = random.choice(open("word_list.txt").read().split())
hits = set()
misses = 0
while misses != 7 and hits != set(word):
    print("".join(c if c in hits else "*" for c in word))
    guess = input("Please enter your next guess: ")
    if guess in set(word):
        hits.add(guess)
    else:
        misses += 1
if misses == 7:
    print("you lose")
else:
    print("congratulations you win")
