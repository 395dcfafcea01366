import random
# get a word
secret = random.choice(open("word_list.txt").read().splitlines())
stars = ["*"] * len(secret)
misses = []
print("".join(stars))
# main loop
while "*" in stars and len(misses) < 7:
    letter = input("Please enter your next guess: ")
    if letter in secret:
        for i in range(len(secret)):
            if secret[i] == letter:
                stars[i] = letter
        print("".join(stars))
    elif letter not in misses:
        misses.append(letter)
        print("Not in the word")
if "*" in stars:
    print("You lose")
else:
    print("Congratulations you win")
