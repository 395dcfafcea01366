import random
# copied the words in because the file would not open
words = ["planet", "garden", "window", "bottle", "silver", "rabbit",
         "market", "castle", "orange", "pencil", "bridge", "summer"]
word = random.choice(words)
letters = []
lives = 7
won = False
while lives > 0 and not won:
    out = ""
    for c in word:
        out += c if c in letters else "*"
    print(out)
    g = input("Please enter your next guess: ")
    if g in letters:
        continue
    letters.append(g)
    if g not in word:
        lives -= 1
    won = set(word).issubset(letters)
if won:
    print("Congratulations you win")
else:
    print("You lose")
