import random

level = ""
while level not in ("easy", "medium", "hard"):
    level = input("Choose a difficulty (easy/medium/hard): ").lower()

word = random.choice(open("word_list.txt").read().split())
tried = []
lives = 7
while lives > 0 and set(word) - set(tried):
    if level == "easy":
        print("Already tried:", " ".join(tried))
    if level != "hard":
        print("Lives:", lives)
    print("".join(c if c in tried else "*" for c in word))
    guess = input("Please Enter Your Next Guess: ")
    tried.append(guess)
    if guess not in word:
        lives -= 1
print("Congratulations You Win" if lives else "You Lose")
