import random
from collections import Counter
stats = Counter()
C = ("rock", "paper", "scissors")
while True:
    try:
        i = C.index(input("👉 Choose [rock | paper | scissors]: ").strip().lower())
    except ValueError:
        print("⚠️ Invalid choice, try again.")
        continue
    j = random.randrange(3)
    stats[(i - j) % 3] += 1
    print("💻 Computer's move:", C[j].title())
    print(["It's a tie!", "✅ You win this round!", "❌ Computer wins this round!"][(i - j) % 3])
    print(f"Your wins: {stats[1]}\nComputer wins: {stats[2]}\nTies: {stats[0]}")
    ans = ""
    while ans not in ("y", "n"):
        ans = input("Keep playing? [y/n] ").lower()
    if ans == "n":
        break
