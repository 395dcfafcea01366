import random

choices = ["Rock", "Paper", "Scissors"]
running = True
while running:
    player = None
    computer = random.choice(choices)
    while player not in choices:
        player = input("Enter a choice (Rock, Paper, Scissors): ").lower()
    print(f"Player: {player}")
    print(f"Computer: {computer}")
    if player == computer:
        print("It's a tie!")
    elif choices[choices.index(player) - 1] == computer:
        print("You win!")
    else:
        print("You lose!")
    if not input("Play again? (y/n): ").lower() == "y":
        running = False
print("Thanks for playing!")
