import random

with open("word_list.txt") as f:
    words = f.read().splitlines()
word = words[random.randint(0, len(words))]
current = "*" * len(word)
lives = 7
while lives and current != word:
    print(current)
    print("-" * len(word))
    guess = input("Please enter your next guess: ")
    if guess in word:
        current = "".join(guess if word[i] == guess else current[i] for i in range(len(word)))
    else:
        lives -= 1
print("congratulations you win" if lives else "you lose")
