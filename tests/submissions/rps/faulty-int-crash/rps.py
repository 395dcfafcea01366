import random
n = {1: "rock", 2: "paper", 3: "scissors"}
print("[1] rock\n[2] paper\n[3] scissors")
u = int(input(">>> "))
while u < 1 or u > 3:
    u = int(input("1 to 3 only >>> "))
c = random.randint(1, 3)
print("You:", n[u], "| Computer:", n[c])
print(["Tied", "Human wins", "Computer wins"][(u - c) % 3])
