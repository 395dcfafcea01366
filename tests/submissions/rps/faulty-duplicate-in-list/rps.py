from random import choice
u = input("Rock (r), Paper (p), Scissors (s): ").lower()
c = choice(["Rock", "Paper", "Scissors", "Rock"])
if u not in ["r", "p", "s"]:
    print("Incorrect letter")
else:
    print("Bot's hand:", c)
    k = c[0].lower()
    print("Draw 😐" if u == k else "You won 😀" if u + k in ["rs", "pr", "sp"] else "Bot won 😈")
