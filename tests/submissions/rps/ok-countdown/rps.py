import random, time
hands = ["rock", "paper", "scissors"]
p = None
while p not in hands:
    p = input("rock, paper, or scissors?: ").lower()
for w in ["Rock...", "Paper...", "Scissors...", "SHOOT!"]:
    print(w)
    time.sleep(0.4)
c = random.choice(hands)
print("computer: ", c)
print("player: ", p)
if p == c:
    print("Tie!")
elif hands[hands.index(p) - 1] == c:
    print("You win!")
else:
    print("You lose!")
