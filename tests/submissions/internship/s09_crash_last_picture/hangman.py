import random
art = ["+--+\n|\n|\n|", "+--+\n|  O\n|\n|", "+--+\n|  O\n|  |\n|", "+--+\n|  O\n| /|\n|",
       "+--+\n|  O\n| /|\\\n|", "+--+\n|  O\n| /|\\\n| / \\"]
secret = random.choice(["apple", "castle", "forest", "wizard", "dragon"])
blanks = list("_" * len(secret))
count = 0
while count < 6 and "_" in blanks:
    print(*blanks)
    ch = input("Choose a letter: ")
    if ch in secret:
        for i in range(len(secret)):
            if secret[i] == ch:
                blanks[i] = ch
    else:
        count += 1
        print(art[count])
if count == 6:
    print("You lose")
else:
    print("You win")
