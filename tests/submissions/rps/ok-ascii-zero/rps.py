import random
art = ["""ROCK
    _______
---'   ____)
      (_____)
---.__(___)
""", """PAPER
    _______
---'   ____)____
          ______)
---.__________)
""", """SCISSORS
    _______
---'   ____)____
       __________)
---.__(___)
"""]
x = input("What do you choose? Type 0 for Rock, 1 for Paper or 2 for Scissors.\n")
if x in ("0", "1", "2"):
    x = int(x)
    print(art[x])
    y = random.randint(0, 2)
    print("Computer chose:")
    print(art[y])
    print(["It's a draw", "You win!", "You lose"][(x - y) % 3])
else:
    print("You typed an invalid number.")
