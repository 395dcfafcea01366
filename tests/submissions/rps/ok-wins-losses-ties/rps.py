import random, sys
print("ROCK, PAPER, SCISSORS")
w = l = t = 0
big = {"r": "ROCK", "p": "PAPER", "s": "SCISSORS"}
while True:
    print("%s Wins, %s Losses, %s Ties" % (w, l, t))
    while True:
        print("Enter your move: (r)ock (p)aper (s)cissors or (q)uit")
        m = input()
        if m == "q":
            sys.exit()
        if m in big:
            break
        print("Type one of r, p, s, or q.")
    print(big[m], "versus...")
    c = "rps"[random.randint(0, 2)]
    print(big[c])
    if m == c:
        print("It is a tie!")
        t += 1
    elif (m, c) in [("r", "s"), ("p", "r"), ("s", "p")]:
        print("You win!")
        w += 1
    else:
        print("You lose!")
        l += 1
