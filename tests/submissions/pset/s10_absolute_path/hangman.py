import random
WORDLIST_FILENAME = "C:/Users/student/Desktop/ps2/words.txt"
wordlist = open(WORDLIST_FILENAME).readline().split()
secret = random.choice(wordlist)
right = []
wrong = []
done = False
while not done:
    text = ""
    for s in secret:
        text = text + (s if s in right else "_") + " "
    if "_" not in text:
        print("Congratulations, you won!")
        done = True
    elif len(wrong) == 6:
        print("Sorry, you ran out of guesses. The word was " + secret)
        done = True
    else:
        print("Secret word: " + text)
        print("Available letters: " + "".join(c for c in "abcdefghijklmnopqrstuvwxyz" if c not in right + wrong))
        g = input("Please guess a letter: ")
        if g in secret:
            right.append(g)
        else:
            wrong.append(g)
