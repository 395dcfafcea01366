import secrets
good = ("rock", "paper", "scissors")
yours = input("Let's play! Rock, paper or scissors? ").casefold()
mine = secrets.choice(good)
if yours not in good:
    print("Hey, that's cheating.")
elif yours == mine:
    print(f"I picked {mine} too. We tied.")
elif good[(good.index(yours) + 1) % 3] == mine:
    print(f"I picked {mine}. I win!")
else:
    print(f"I picked {mine}. You beat me!")
