import random
o = ["rock", "paper", "scissors"]
c = o[random.randint(1, 2)]
again = "y"
while again == "y":
    u = input("Select rock, paper or scissors: ")
    if u not in o:
        print("Not an option")
        continue
    print("Computer selects", c)
    print(["Tie!", "Player wins!", "Computer wins!"][(o.index(u) - o.index(c)) % 3])
    again = input("Play again (y/n)? ")
