import random
L = ["rock", "paper", "scissors"]
you = pc = 0
for i in range(1, 4):
    u = input(f"Game {i}/3. rock, paper or scissors: ")
    c = random.choice(L)
    print("PC:", c)
    if u == c:
        print("Draw")
    elif u in L and L[L.index(u) - 1] == c:
        you += 1
        print("Point for you")
    else:
        pc += 1
        print("Point for PC")
    print(f"PC {pc} - {you} You")
