import random
item_list = ["Rock", "Paper", "Scissor"]
u = input("Enter your move = Rock, Paper, Scissor= ").capitalize()
c = random.choice(item_list)
if u not in item_list:
    print("plz enter correct move")
else:
    print(f"User choice = {u}, Computer choice = {c}")
    if u == c:
        print("Both chooses same: = Match Tie")
    elif u == "Rock":
        print("Paper covers Rock = Computer win" if c == "Paper" else "Rock smashes Scissor = You win")
    elif u == "Paper":
        print("Scissor cuts paper, Computer Win" if c == "Scissor" else "Paper covers rock, You win")
    else:
        print("Scissor cuts paper, You win" if c == "Paper" else "Rock smashes scissor, Computer win")
