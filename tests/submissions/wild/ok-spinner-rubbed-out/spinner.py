import secrets
import sys
import time


def think():
    for mark in "|/-\\" * 2:
        sys.stdout.write(mark)
        sys.stdout.flush()
        time.sleep(0.05)
        sys.stdout.write("\b")
    sys.stdout.write(" \b")


word = secrets.choice(open("word_list.txt").read().split())
seen = set()
while len(seen - set(word)) < 7 and set(word) - seen:
    print("".join(c if c in seen else "*" for c in word))
    think()
    sys.stdout.write("Please enter your next guess: ")
    sys.stdout.flush()
    seen.add(sys.stdin.readline().strip())
print("you lose" if set(word) - seen else "congratulations you win")
