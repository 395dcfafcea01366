import random
import time
print("I have picked a word...")
word = random.choice(open("word_list.txt").read().split())
time.sleep(5)
history = []
lives = 7
while True:
    g = input("please enter your next guess: ")
    if g not in word and g not in history:
        lives -= 1
        print("Wrong, %d lives left" % lives)
    history.append(g)
    progress = "".join(c if c in history else "*" for c in word)
    print(progress)
    if progress == word:
        print("congratulations you win")
        break
    elif lives == 0:
        print("you lose")
        break
