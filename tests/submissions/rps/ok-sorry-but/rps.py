import random
win = {"rock": "scissors", "paper": "rock", "scissors": "paper"}
print("Type rock, paper or scissors. Type !exit to stop.")
while True:
    s = input()
    if s == "!exit":
        print("Bye!")
        break
    if s not in win:
        print("Invalid input")
        continue
    c = random.choice(sorted(win))
    if c == s:
        print(f"There is a draw ({c})")
    elif win[s] == c:
        print(f"Well done. The computer chose {c} and failed")
    else:
        print(f"Sorry, but the computer chose {c}")
