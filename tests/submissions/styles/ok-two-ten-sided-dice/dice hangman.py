import random as r

allwords = open("word_list.txt").read().split()
# put the 100 words in a 10 by 10 grid and roll for the row and the column
grid = [allwords[i:i + 10] for i in range(0, 100, 10)]
row = r.randint(1, 10)
column = r.randint(1, 10)
print("Rolling the dice...")
w = grid[row - 1][column - 1]

s = "*" * len(w)
l = 7
done = 0
while done == 0:
    print("This word has", len(w), "letters and you have", l, "lives:", s)
    g = str(input("Please enter your next guess: "))
    n = ""
    i = 0
    while i < len(w):
        if w[i] == g:
            n = n + g
        else:
            n = n + s[i]
        i = i + 1
    if n == s:
        l = l - 1
    s = n
    if s == w:
        done = 1
    elif l == 0:
        done = 2

print(["", "Congratulations you win", "You lose"][done])
