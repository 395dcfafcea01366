import random

with open("word_list.txt") as file:
    options = file.read().split()
random.shuffle(options)
mystery = options[0]
blanks = "*" * len(mystery)
misses = 0

while blanks != mystery and misses < 7:
    print("Word:", blanks)
    attempt = input("Please enter your next guess: ")
    if attempt in mystery:
        blanks = "".join(attempt if m == attempt else b for m, b in zip(mystery, blanks))
    else:
        misses += 1
        print("Miss number", misses)
        if misses == 5:
            print("Only two left. Take a deep breath.")
            input("Press Enter to carry on...")

if misses == 7:
    print("You lose")
else:
    print("Congratulations you win")
