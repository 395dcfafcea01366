import random
user_wins = computer_wins = 0
options = ["rock", "paper", "scissors"]
while True:
    u = input("Type Rock/Paper/Scissors or Q to quit: ").lower()
    if u == "q":
        break
    if u not in options:
        continue
    c = options[random.randint(0, 2)]
    print("Computer picked", c + ".")
    if u == c:
        print("Same pick, it's a draw.")
    elif options[options.index(c) - 2] == u:
        print("You won!")
        user_wins += 1
    else:
        print("You lost!")
        computer_wins += 1
print("You won", user_wins, "times.")
print("The computer won", computer_wins, "times.")
