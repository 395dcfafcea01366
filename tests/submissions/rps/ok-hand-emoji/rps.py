import random
H = {1: "✊ Rock", 2: "✋ Paper", 3: "✌️ Scissors"}
print("===================\nRock Paper Scissors\n===================")
for k, v in H.items():
    print(f"{k}) {v}")
try:
    p = int(input("Pick a number: "))
    print("You chose:", H[p])
except (ValueError, KeyError):
    print("❌ That number is not on the list")
else:
    c = random.randint(1, 3)
    print("CPU chose:", H[c])
    print(["It's a tie!", "The player won!", "The CPU won!"][(p - c) % 3])
