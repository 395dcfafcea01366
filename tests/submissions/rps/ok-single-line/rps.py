import random
n = ["scissors", "rock", "paper"]
c = random.randint(0, 2)
s = input("scissors (0), rock (1), paper (2): ")
if not s.isdecimal() or int(s) > 2:
    print("Error: no such option")
elif int(s) == c:
    print(f"The computer is {n[c]}. You are {n[c]} too. It is a draw.")
else:
    print(f"The computer is {n[c]}. You are {n[int(s)]}. You", "won." if (int(s) - c) % 3 == 1 else "lost.")
