import random
while True:
    n = input("How many rounds? ")
    if n.isdigit():
        break
W = {"R": "rock", "P": "paper", "S": "scissors"}
you = bot = done = 0
while done < int(n):
    a = input(f"Round {done+1} - [R]ock [P]aper [S]cissors > ").upper()
    if a not in W:
        print("Huh?")
        continue
    done += 1
    b = random.choice("RPS")
    print("The bot throws", W[b])
    if a == b:
        print("No points, same throw")
    elif a + b in ("RS", "PR", "SP"):
        you += 1
        print("Point to you")
    else:
        bot += 1
        print("Point to the bot")
print(f"Final: you {you}, bot {bot}")
