import wordbank

word = wordbank.surprise_me()
letters = []
lives = 7
while lives > 0:
    missing = 0
    row = ""
    for c in word:
        if c in letters:
            row += c
        else:
            row += "*"
            missing += 1
    if missing == 0:
        print("Congratulations you win")
        break
    print(row)
    letters.append(input("Please enter your next guess: "))
    if letters[-1] not in word:
        lives -= 1
if lives == 0:
    print("You lose")
