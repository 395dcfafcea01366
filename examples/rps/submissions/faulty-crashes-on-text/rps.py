from random import randint

names = {1: "Rock", 2: "Paper", 3: "Scissors"}
player = input("What is your name? ")
rounds = int(input("How many rounds? "))
wins = losses = 0

for number in range(1, rounds + 1):
    print(f"--- Round {number} ---")
    print("1) Rock\n2) Paper\n3) Scissors")
    answer = input("Your choice: ")
    if int(answer) not in names:
        print("Please choose from the menu.")
        continue
    mine, theirs = int(answer), randint(1, 3)
    print(f"{player}: {names[mine]}   CPU: {names[theirs]}")
    if mine == theirs:
        print("Tied")
    elif (mine - theirs) % 3 == 1:
        print(player, "takes the round!")
        wins += 1
    else:
        print("Player loses")
        losses += 1
    print(f"Wins: {wins}, losses: {losses}")
