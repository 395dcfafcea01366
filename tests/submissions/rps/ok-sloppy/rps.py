import random
a=input("chose rock paper or scissors ")
n=random.random()
if n<1/3: b="rock"
elif n<2/3: b="paper"
else: b="scissors"
if a!="rock" and a!="paper" and a!="scissors":
    print("thats not a option")
else:
    print("computer choosed",b)
    if a==b: print("its a tie")
    elif a=="rock" and b=="scissors" or a=="paper" and b=="rock" or a=="scissors" and b=="paper": print("u won!!")
    else: print("you loose")
