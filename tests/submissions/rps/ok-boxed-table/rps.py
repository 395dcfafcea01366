import random
deck = ["rock", "paper", "scissors"]
def ask():
    x = input("Pick one of ['rock', 'paper', 'scissors']: ").lower()
    return x if x in deck else ask()
u = ask()
random.shuffle(deck)
c = deck[0]
r = "Tie" if u == c else "Player wins" if u[0] + c[0] in "rs pr sp" else "Computer wins"
print("+----------+----------+")
print(f"| Computer | {c:<8} |")
print(f"| Player   | {u:<8} |")
print("+----------+----------+")
print("Result:", r)
