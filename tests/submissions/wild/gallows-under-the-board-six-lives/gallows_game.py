import random


def gallows(n):
    head, left, body, right, leg1, leg2 = "O/|\\/\\"[:n].ljust(6)
    print("  _____")
    print("  |   |")
    print("  |   " + head)
    print("  |  " + left + body + right)
    print("  |  " + leg1 + " " + leg2)
    print("-------")


word = random.choice(open("word_list.txt").read().split())
tried = ""
n = 0
while n < 6 and set(word) - set(tried):
    print("".join(c if c in tried else "*" for c in word))
    gallows(n)
    guess = input("Please enter your next guess: ")
    tried += guess
    if guess not in word:
        n += 1
gallows(n)
print("You lose" if n == 6 else "Congratulations you win")
