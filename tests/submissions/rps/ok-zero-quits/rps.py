import random
items = [None, "Paper", "Rock", "Scissors"]
table = [[0, 1, 2], [2, 0, 1], [1, 2, 0]]
while True:
    s = input("Paper (1), Rock (2), Scissors (3), Exit (0): ")
    if s == "0":
        break
    if s not in ("1", "2", "3"):
        print("Out of range")
        continue
    c = random.randrange(1, 4)
    print("System choice :", items[c])
    print("Your choice   :", items[int(s)])
    print("Outcome       :", ["Draw", "Win", "Loss"][table[int(s) - 1][c - 1]])
