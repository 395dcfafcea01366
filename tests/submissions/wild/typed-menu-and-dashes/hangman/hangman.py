import random

print("H A N G M A N")
while True:
    command = input('Type "play" to play the game, "exit" to quit: ')
    if command == "exit":
        break
    if command != "play":
        continue
    word = random.choice(open("word_list.txt").read().split())
    opened = set()
    attempts = 7
    while attempts > 0 and opened != set(word):
        print()
        print("".join(c if c in opened else "-" for c in word))
        letter = input("Please enter your next guess: ")
        if letter in set(word):
            opened.add(letter)
        else:
            print("That letter doesn't appear in the word")
            attempts -= 1
    print("Congratulations you win" if attempts else "You lose")
