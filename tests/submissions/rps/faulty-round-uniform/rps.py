import random
n = ["", "Rock", "Paper", "Scissors"]
u = input("1=Rock 2=Paper 3=Scissors : ")
if u not in ["1", "2", "3"]:
    print("ERROR")
    quit()
c = round(random.uniform(1, 3))
print("Bot ->", n[c])
print(["DRAW", "YOU WIN", "BOT WINS"][(int(u) - c) % 3])
