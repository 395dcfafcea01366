import random
T = {"R": "Rock", "P": "Paper", "S": "Scissors"}
a = b = 0
print("~~ Best of 3 ~~")
while a < 2 and b < 2:
    print(f"[ Player {a} | Comp {b} ]")
    u = input("Press R for Rock, P for Paper, S for Scissors: ").upper()
    if u not in T:
        print("Invalid key pressed")
        continue
    c = random.choice(list(T.keys()))
    print("Comp chose:", T[c])
    if u == c:
        print("Its a Draw")
    elif {"R": "S", "P": "R", "S": "P"}[u] == c:
        print("Player scores!")
        a += 1
    else:
        print("Comp scores!")
        b += 1
print("CHAMPION:", "Player" if a > b else "Comp")
