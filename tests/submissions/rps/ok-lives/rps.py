import random
lives, score = 3, 0
print("RULES\nWin = 1 point\nLose = you lose a life\nDraw = nothing happens\nType exit to leave")
prey = {"rock": "scissors", "scissors": "paper", "paper": "rock"}
while lives:
    u = input("rock, paper, scissors? ")
    if u == "exit":
        break
    if u not in prey:
        print("Typo?")
        continue
    c = random.SystemRandom().choice(list(prey))
    print("The computer chose", c)
    if prey[u] == c:
        score += 1
        print("You won the round")
    elif prey[c] == u:
        lives -= 1
        print("You lost the round")
    else:
        print("You drew")
    print("Lives:", "♥" * lives, " Points:", score)
