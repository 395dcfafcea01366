import random
import os

def show(word, used):
    os.system("cls" if os.name == "nt" else "clear")
    print("".join(c if c in used else "*" for c in word))
    print("Letters used so far: " + ", ".join(used))

word = random.choice(open("word_list.txt").read().split())
used = []
lives = 7
while True:
    show(word, used)
    guess = input("Please enter your next guess: ").lower()
    if guess in used or len(guess) != 1:
        continue
    used.append(guess)
    if guess not in word:
        lives -= 1
    if lives == 0:
        print(f"You lose, the word was {word}")
        break
    if not [c for c in word if c not in used]:
        print(f"Congratulations, you win! The word was {word}")
        break
