import random
o = ["rock", "paper", "scissors"]
u = input("Rock, paper or scissors? ").lower
c = random.choice(o)
if u in o:
    print("Computer went", c)
    print(["Tie", "You win", "You lose"][(o.index(u) - o.index(c)) % 3])
else:
    print("Sorry, I didn't understand that")
