import random
actions = ["rock", "paper", "scissors"]
user = input("Enter a choice (rock, paper, scissors): ")
comp = random.choice(actions)
if user not in actions:
    print("That is not a choice.")
    raise SystemExit
print(f"\nYou chose {user}, computer chose {comp}.\n")
if user == comp:
    print(f"Both players selected {user}. It's a tie!")
elif user == "rock":
    print("Rock smashes scissors! You win!" if comp == "scissors" else "Paper covers rock! You lose.")
elif user == "paper":
    print("Paper covers rock! You win!" if comp == "rock" else "Scissors cuts paper! You lose.")
else:
    print("Scissors cuts paper! You win!" if comp == "paper" else "Rock smashes scissors! You lose.")
