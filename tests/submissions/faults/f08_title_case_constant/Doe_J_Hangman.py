import random
import time
ASK = "Please Enter Your Next Guess: "
WIN = "Congratulations You Win"
LOSE = "You Lose"
for line in ["Hangman", "Seven mistakes and the game ends", "Good luck"]:
    print(line)
    time.sleep(1)
word = list(random.choice(open("word_list.txt").read().split()))
mask = ["*" for x in word]
left = 7
while mask != word and left:
    print(*mask, sep="")
    c = input(ASK)
    if c not in word:
        left -= 1
    mask = [w if w == c else m for w, m in zip(word, mask)]
if left:
    print(WIN)
else:
    print(LOSE)
