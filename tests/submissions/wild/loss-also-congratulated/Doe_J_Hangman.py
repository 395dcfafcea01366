import random

word = random.choice(open("word_list.txt").read().split())
todo = set(word)
wrong = 0

while todo:
    print("".join("*" if c in todo else c for c in word))
    guess = input("Please enter your next guess: ")
    todo.discard(guess)
    if guess not in word:
        wrong += 1
    if wrong == 7:
        print("you lose")
        break

print("The word was", word)
print("congratulations you win")
