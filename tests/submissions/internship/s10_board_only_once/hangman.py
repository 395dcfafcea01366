import random
items = ["apple", "table", "house", "water", "light"]
answer = random.choice(items)
print("Guess the word:", "_ " * len(answer))
correct = set()
chances = 6
while True:
    letter = input("Letter please: ").lower()
    if letter in list(answer):
        correct.add(letter)
        print("Yes, that one is in the word")
    else:
        chances -= 1
        print("No. Chances left:", chances)
    if correct == set(answer):
        print("Well done, the word is", answer)
        break
    if chances == 0:
        print("Game over, the word is", answer)
        break
