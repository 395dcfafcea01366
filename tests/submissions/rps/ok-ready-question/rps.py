import random, time
if input("Do you want to play rock paper scissors? (yes/no) ").lower() in ("no", "n"):
    print("Ok, bye")
    quit()
v = {"rock": 0, "paper": 1, "scissors": 2}
while True:
    h = input("Great! rock, paper or scissors? ")
    if h in v:
        break
    print("Nope.")
print("Computer is thinking", end="")
for _ in range(3):
    time.sleep(0.3)
    print(".", end="", flush=True)
c = random.choice([*v])
print("\nIt chose " + c)
print(["You both chose the same. Tie.", "You beat the computer!", "The computer beat you!"][(v[h] - v[c]) % 3])
