import random
z = ["rock", "paper", "scissors"]
s = input("1 - rock, 2 - paper, 3 - scissors. Your number? ")
if s.isdigit() and int(s) in range(1, 3):
    c = random.choice(z)
    print("Opponent:", c)
    print(["Draw.", "You won.", "Opponent won."][(int(s) - 1 - z.index(c)) % 3])
else:
    print("Number must be between 1 and 3")
