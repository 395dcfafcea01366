import random
u = input("Rock, Paper or Scissors -> ").lower()
c = random.choices(["rock", "paper", "scissors"], k=1)[0]
match u, c:
    case ("rock", "scissors") | ("paper", "rock") | ("scissors", "paper"):
        print(f"Your {u} beats the computer's {c}.")
    case ("scissors", "rock") | ("rock", "paper") | ("paper", "scissors"):
        print(f"The computer's {c} beats your {u}.")
    case _ if u == c:
        print(f"The computer also has {c}. Draw.")
    case _:
        print("I don't know that one.")
