import random
words = open("words.txt", encoding="utf-8").read().split()
word = words[random.randint(0, len(words) - 1)]
shown = ["_"] * len(word)
letters = list("abcdefghijklmnopqrstuvwxyz")
n = 6
while True:
    print(" ".join(shown))
    print("Guesses left: " + str(n))
    print("Available letters: " + " ".join(letters))
    x = input("Please guess a letter: ")
    if x in letters:
        letters.remove(x)
    hit = False
    for i in range(len(word)):
        if word[i] == x and shown[i] == "_":
            shown[i] = x
            hit = True
    if not hit:
        n = n - 1
    if "_" not in shown:
        print(word)
        print("Congratulations, you won!")
        break
    if n == 0:
        print("Sorry, you ran out of guesses. It was", word)
        break
