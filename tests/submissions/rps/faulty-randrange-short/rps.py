import random
o = ["rock", "paper", "scissors"]
u = input("Type rock, paper or scissors: ")
if u in o:
    i = random.randrange(0, 2)
    print("Computer picked", o[i] + ".")
    print(["Draw!", "You won!", "You lost!"][(o.index(u) - i) % 3])
else:
    print("Please type a real move")
