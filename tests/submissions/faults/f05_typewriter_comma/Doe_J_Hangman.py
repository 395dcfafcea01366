import random, sys, time

def slow(text):
    for ch in text:
        sys.stdout.write(ch)
        sys.stdout.flush()
        time.sleep(0.03)
    print()

word = random.choice(open("word_list.txt").read().split())
slow("Welcome to hangman...")
tried = []
lives = 7
view = "*" * len(word)
while lives > 0 and view != word:
    slow(view)
    g = input("Please enter your next guess: ").lower()
    if g in tried:
        slow("You tried that already")
        continue
    tried.append(g)
    if g not in word:
        lives -= 1
    view = "".join(c if c in tried else "*" for c in word)
if view == word:
    slow("Congratulations, you win!")
else:
    slow("You lose!")
