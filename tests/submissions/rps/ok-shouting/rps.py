import random
A = ["ROCK", "PAPER", "SCISSORS"]
def main():
    p = input("TYPE ROCK, PAPER OR SCISSORS (IN CAPITALS): ")
    if p not in A:
        print("DOES NOT COMPUTE")
        return main()
    c = random.choice(A)
    print("MY CHOICE IS..." + c)
    print(["TIE GAME. NO WINNER.", "YOU WIN!!!", "WOW! I WIN!!!"][(A.index(p) - A.index(c)) % 3])
    if input("ONE MORE? Y/N ") == "Y":
        main()
main()
