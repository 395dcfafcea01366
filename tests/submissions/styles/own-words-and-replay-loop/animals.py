import random

animals = ["badger", "otter", "hedgehog", "squirrel", "weasel", "heron", "toad"]

playing = "y"
while playing == "y":
    animal = random.choice(animals)
    got = ""
    lives = 7
    while True:
        picture = "".join(c if c in got else "*" for c in animal)
        if picture == animal:
            print("Congratulations you win")
            break
        if lives == 0:
            print("You lose")
            break
        print(picture)
        letter = input("Please enter your next guess:")
        if letter in animal:
            got += letter
        else:
            lives -= 1
    playing = input("Play again? y/n ")
