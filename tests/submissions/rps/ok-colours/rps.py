import random
G, R, Y, END = "\033[92m", "\033[91m", "\033[93m", "\033[0m"
loses_to = {"rock": "paper", "paper": "scissors", "scissors": "rock"}
while (s := input(Y + "rock / paper / scissors / exit: " + END).lower()) != "exit":
    if s not in loses_to:
        print(R + "Unknown option" + END)
        continue
    ai = random.sample(list(loses_to), 1)[0]
    print(f"AI played \033[1m{ai}{END}")
    if ai == s:
        print(Y + "DRAW" + END)
    elif loses_to[s] == ai:
        print(R + "DEFEAT" + END)
    else:
        print(G + "VICTORY" + END)
