import random
text = open("word_list.txt").read()
word = random.choice(text.split())
stars = "*" * len(word)
bad = 0
while bad < 7 and "*" in stars:
    guess = input("Please enter your next guess: " + stars)
    if guess not in word:
        bad += 1
    stars = "".join(word[i] if word[i] == guess else stars[i] for i in range(len(word)))
if bad == 7:
    print("You lose")
else:
    print("Congratulations you win")
