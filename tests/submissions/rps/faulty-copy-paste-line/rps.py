import random
who = input("Player name: ")
full = {"R": "Rock", "P": "Paper", "S": "Scissors"}
u = input("R, P or S? ").upper()
c = random.choice("RPS")
res = {"RR": "Tie", "PP": "Tie", "SS": "Tie", "RS": who + " won", "RP": "Robot won",
       "PR": who + " won", "PS": who + " won", "SP": who + " won", "SR": "Robot won"}
if u in full:
    print(who, "shows", full[u], "and Robot shows", full[c])
    print(res[u + c])
else:
    print("Can't play that")
