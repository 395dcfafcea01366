import random
pics = ["", "O", "O-", "O->", "O->-", "O->--", "O->--<"]
word = random.choice(["apple", "school", "friend", "travel", "summer"])
letters = []
errors = 0
print("Let's play Hangman. You can make 6 mistakes.")
while errors < len(pics):
    print("|--" + pics[errors])
    print(" ".join([x if x in letters else "_" for x in word]))
    l = input("Type a letter: ").lower()
    letters.append(l)
    if l not in word:
        errors += 1
    if set(word) <= set(letters):
        print("You win!")
        exit()
print("Game over. The word was " + word)
