import random
print("rock, paper, or scissors?")
g = input().lower()
o = ["rock", "paper", "scissors"]
c = o[random.randint(1, 99) % 3]
if g in o:
    print(["Tie.", "Congrats, you win.", "Sorry, you lose."][(o.index(g) - o.index(c)) % 3], "The computer had", c + ".")
else:
    print("You can't win with that. Please use one of the three words.")
