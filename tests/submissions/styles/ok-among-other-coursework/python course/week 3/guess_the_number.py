import random

number = random.randint(1, 20)
for go in range(7):
    guess = int(input("Enter your guess: "))
    if guess == number:
        print("You win")
        break
    print("Higher" if guess < number else "Lower")
else:
    print("You lose")
