import random as r
L = open("word_list.txt").read().split()
w = L[r.randint(0,len(L))]
s = ["*"]*len(w)
x = 7
print("Please enter your next guess: ")
while x>0 and "*" in s:
  print(*s)
  a = input("Enter your next guess: ")
  if a in w:
    for i in range(len(w)):
      if w[i]==a: s[i]=a
  else:
    x-=1
if x>0: print("congratulations you win")
else: print("you lose")
