import random
wordlist = [l[:-1] for l in open("word_list.txt")]
answer = wordlist[random.randint(0, 99)]
display = "*" * len(answer)
attempts = 0
while attempts <= 7 and display != answer:
    print("Word: " + display)
    letter = input("Please enter your next guess: ")
    if letter in answer:
        for n, c in enumerate(answer):
            if c == letter:
                display = display[:n] + c + display[n+1:]
    else:
        attempts += 1
if display == answer:
    print("congratulations you win")
else:
    print("you lose")
