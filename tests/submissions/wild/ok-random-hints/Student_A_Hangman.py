import random

words = [line.strip() for line in open("word_list.txt")]
print("Words look like this one:", words[0])
secret = random.choice(words)
letters = set(secret)
right = set()
wrong = 0

while wrong < 7 and right != letters:
    if wrong == 3:
        print("Hint: it starts with", secret[0], "and ends with", secret[-1])
    if wrong >= 5:
        print("Hint: why not try", random.choice(sorted(letters - right)))
    print("Word:", "".join(c if c in right else "*" for c in secret))
    guess = input("Please enter your next guess: ").strip().lower()
    if guess in letters:
        right.add(guess)
    else:
        wrong += 1

if right == letters:
    print("Congratulations you win")
else:
    print("You lose, it was", secret)
