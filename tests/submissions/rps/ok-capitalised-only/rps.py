from random import randint
t = ["Rock", "Paper", "Scissors"]
while True:
    computer = t[randint(0, 2)]
    player = input("Rock, Paper, Scissors? (or Quit) ")
    if player == "Quit":
        break
    if player == computer:
        print("Tie! Both", computer)
    elif player == "Rock":
        if computer == "Paper":
            print("You lose!", computer, "covers", player)
        else:
            print("You win!", player, "smashes", computer)
    elif player == "Paper":
        if computer == "Scissors":
            print("You lose!", computer, "cut", player)
        else:
            print("You win!", player, "covers", computer)
    elif player == "Scissors":
        if computer == "Rock":
            print("You lose...", computer, "smashes", player)
        else:
            print("You win!", player, "cut", computer)
    else:
        print("That's not a valid play. Check your spelling!")
