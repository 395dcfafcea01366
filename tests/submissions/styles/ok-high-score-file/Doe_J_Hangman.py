import json
import os
import random
from datetime import datetime

SCORES = "saves/scores.json"

os.makedirs("saves", exist_ok=True)
if os.path.exists(SCORES):
    with open(SCORES) as f:
        record = json.load(f)
else:
    record = {"played": 0, "best": 0}
print("Games played: {played}   Best score: {best}".format(**record))

random.seed(datetime.now().microsecond)
with open("word_list.txt") as f:
    word = random.choice(f.readlines()).strip()

known = dict.fromkeys(word, False)
lives = 7
while lives > 0 and not all(known.values()):
    print("Score so far:", 10 * sum(known.values()))
    print("".join(c if known[c] else "*" for c in word))
    guess = input("Please enter your next guess: ")
    if guess in known:
        known[guess] = True
    else:
        lives -= 1

score = lives * 10 * len(word)
print("Congratulations you win" if lives else "You lose")
if score > record["best"]:
    print("*** New high score:", score, "***")
    record["best"] = score
record["played"] += 1
with open(SCORES, "w") as f:
    json.dump(record, f)
with open("history.txt", "a") as f:
    print(word, score, file=f)
