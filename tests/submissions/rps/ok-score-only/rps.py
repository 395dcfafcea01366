import random
L = ["rock", "paper", "scissors"]
you = comp = rounds = 0
while rounds < 5:
    u = input("rock, paper, scissors: ")
    if u not in L:
        print("try again")
        continue
    rounds += 1
    c = random.choice(L)
    print("Computer plays", c)
    d = (L.index(u) - L.index(c)) % 3
    you += d == 1
    comp += d == 2
    print(f"Computer: {comp}  You: {you}")
print("You win overall" if you > comp else "Computer wins overall" if comp > you else "Tied overall")
