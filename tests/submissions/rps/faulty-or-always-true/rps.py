import random
me = pc = 0
while True:
    u = input("rock, paper, scissors or quit: ")
    if u == "quit":
        break
    if u == "rock" or "paper" or "scissors":
        c = random.choice(["rock", "paper", "scissors"])
        print("Computer threw", c)
        if u == c:
            print("Draw")
        elif (c, u) in [("rock", "scissors"), ("paper", "rock"), ("scissors", "paper")]:
            pc += 1
            print("Computer gets a point")
        else:
            me += 1
            print("You get a point")
        print("Score", me, "-", pc)
    else:
        print("Invalid")
