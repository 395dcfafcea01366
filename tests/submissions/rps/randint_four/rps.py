import random
import time

name=input("Enter your name: ")
print("Welcome",name,"!!")
while True:
    user=input("ROCK, PAPER or SCISSORS?? ").upper()
    if user=="ROCK" or user=="PAPER" or user=="SCISSORS":
        break
    print("INVALID!! try again")
num=random.randint(0,3)
if num==0:
    comp="ROCK"
elif num==1:
    comp="PAPER"
else:
    comp="SCISSORS"
print("Computer is thinking...")
time.sleep(1)
print(user,"vs",comp)
if user==comp:
    print("MATCH DRAW")
elif user=="ROCK" and comp=="PAPER":
    print("COMPUTER WON")
elif user=="PAPER" and comp=="SCISSORS":
    print("COMPUTER WON")
elif user=="SCISSORS" and comp=="ROCK":
    print("COMPUTER WON")
else:
    print(name,"WON")
