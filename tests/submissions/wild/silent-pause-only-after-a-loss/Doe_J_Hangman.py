import random

word = random.choice(open("word_list.txt").read().split())
tried = set()
lives = 7
while True:
    print("".join(c if c in tried else "*" for c in word))
    guess = input("Please enter your next guess: ")
    tried.add(guess)
    if guess not in word:
        lives -= 1
    if tried.issuperset(word):
        print("congratulations you win")
        break
    if lives == 0:
        print("you lose, the word was", word)
        input()  # so the window stays open long enough to read it
        break
