import random
n = ["Rock", "Paper", "Scissors"]
u = input("0 for Rock, 1 for Paper, 2 for Scissors: ")
if u not in ("0", "1", "2"):
    print("Invalid number")
else:
    u, c = int(u), random.randint(0, 2)
    print(f"Computer chose {n[c]}")
    if u == 0 and c == 2:
        print("You win!")
    elif c > u:
        print("You lose")
    elif u > c:
        print("You win!")
    else:
        print("It's a draw")
