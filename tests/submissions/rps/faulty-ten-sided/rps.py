import random
u = ""
while u not in ("r", "p", "s"):
    u = input("(r)ock, (p)aper, (s)cissors? ")
n = random.randint(1, 10)
c = "rock" if n <= 3 else "paper" if n <= 6 else "scissors"
print("The machine has", c)
print("tie" if u == c[0] else "player wins" if u + c[0] in ("rs", "pr", "sp") else "machine wins")
