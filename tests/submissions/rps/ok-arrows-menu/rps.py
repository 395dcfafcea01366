import random
print("Winning rules of the game:\nRock vs Paper -> Paper wins\nRock vs Scissors -> Rock wins\nPaper vs Scissors -> Scissors wins\n")
names = {"1": "Rock", "2": "Paper", "3": "Scissors"}
while True:
    print("Enter your choice \n 1 - Rock \n 2 - Paper \n 3 - Scissors \n")
    c = input("Enter your choice: ")
    while c not in names:
        c = input("Enter a valid choice please: ")
    print("User choice is:", names[c])
    print("Now it's Computer's Turn...")
    k = str(random.randint(1, 3))
    print("Computer choice is:", names[k])
    print(names[c], "vs", names[k])
    if c == k:
        print("<== It's a tie! ==>")
    elif c + k in ("13", "21", "32"):
        print("<== User wins! ==>")
    else:
        print("<== Computer wins! ==>")
    if input("Do you want to play again? (Y/N) ").lower() == "n":
        break
print("Thanks for playing!")
