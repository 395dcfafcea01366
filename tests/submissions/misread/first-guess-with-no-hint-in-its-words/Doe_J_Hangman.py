import random

secret = random.choice(open("word_list.txt").read().split())
print("Hello, you have seven lives.")
tried = [input("Off you go: ")]
while True:
    shown = "".join(c if c in tried else "*" for c in secret)
    if shown == secret:
        print("congratulations you win")
        break
    if len([t for t in tried if t not in secret]) == 7:
        print("you lose")
        break
    print(shown)
    tried.append(input("Please enter your next guess: "))
