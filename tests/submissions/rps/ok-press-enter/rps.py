import random
print("*" * 30, "\n  ROCK PAPER SCISSORS\n" + "*" * 30)
print("If you win you get a star. If you lose you get nothing.")
input("Press Enter to start")
go = "yes"
while go == "yes":
    w = input("Choose your weapon (rock, paper, scissors): ").title()
    if w not in ("Rock", "Paper", "Scissors"):
        print("No such weapon.")
        continue
    e = ("Rock", "Paper", "Scissors")[int(random.random() * 3)]
    print(f"You ({w}) vs Enemy ({e})")
    if w == e:
        print("It's even, a tie")
    elif w[0] + e[0] in ("RS", "PR", "SP"):
        print("You are the winner *")
    else:
        print("You have been defeated")
    go = input("Another go? yes/no: ")
