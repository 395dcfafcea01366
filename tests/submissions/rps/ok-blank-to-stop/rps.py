import random
RULES = {"rock": {"rock": 0, "paper": -1, "scissors": 1},
         "paper": {"rock": 1, "paper": 0, "scissors": -1},
         "scissors": {"rock": -1, "paper": 1, "scissors": 0}}
TEXT = {0: "that's a tie", 1: "I lose, well played", -1: "I won that one"}
while word := input("rock, paper or scissors (blank to stop): "):
    if word in RULES:
        mine = random.choice(list(RULES))
        print(f"You said {word}, I said {mine}: {TEXT[RULES[word][mine]]}")
    else:
        print(word, "is not in this game")
