import random

words = []
with open("word_list.txt") as file:
    for line in file:
        words.append(line.strip())

number = random.randint(1, len(words))
word = words[number]
stars = ["*"] * len(word)
wrong = 0

while wrong < 7:
    print(*stars)
    letter = input("Please enter your next guess: ")
    if letter not in word:
        wrong += 1
    for x in range(len(word)):
        if word[x] == letter:
            stars[x] = letter
    if "*" not in stars:
        break

print("You lose" if wrong == 7 else "Congratulations you win")
