import random
goal = ""
while not goal.isdigit():
    goal = input("Play up to how many points? ")
lab = {"1": "ROCK", "2": "PAPER", "3": "SCISSORS"}
h = m = 0
while max(h, m) < int(goal):
    x = input("1.Rock  2.Paper  3.Scissors\nYour choice: ")
    if x not in lab:
        print("Choose from the menu")
        continue
    y = random.choice(list(lab))
    print("YOU", lab[x], " x ", lab[y], "COMPUTER")
    d = (int(x) - int(y)) % 3
    h += d == 1
    m += d == 2
    print(["Draw, no points", "+1 for you", "+1 for the computer"][d])
print("Game over, you", "win" if h > m else "lose")
