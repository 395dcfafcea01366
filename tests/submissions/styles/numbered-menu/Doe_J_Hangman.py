import random


def game():
    word = random.choice(open("word_list.txt").read().split())
    cover = ["*"] * len(word)
    lives = 7
    while lives > 0:
        print("".join(cover))
        guess = input("Please enter your next guess: ")
        for i in range(len(word)):
            if word[i] == guess:
                cover[i] = guess
        if guess not in word:
            lives -= 1
        if "*" not in cover:
            print("Congratulations you win")
            return
    print("You lose")


while True:
    print("===== MENU =====")
    print("1. Play")
    print("2. Rules")
    print("3. Quit")
    option = input("Choose an option (1-3): ")
    if option == "1":
        game()
        break
    elif option == "2":
        print("Guess the word one letter at a time. You have 7 lives.")
    elif option == "3":
        break
    else:
        print("That is not on the menu")
