from random import choice
name = input("What is your name? ")
beats = dict(rock="scissors", paper="rock", scissors="paper")
m = input(f"Hi {name}, rock, paper or scissors? ").strip().lower()
while m not in beats:
    m = input("Check your spelling and try again: ").strip().lower()
c = choice(list(beats))
print(f"{name}: {m}\nCPU: {c}")
if m == c:
    print("Nobody wins.")
else:
    print((name if beats[m] == c else "CPU") + " wins!")
