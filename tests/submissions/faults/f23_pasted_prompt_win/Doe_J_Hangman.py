import random
WORDS = """planet jacket winter forest dinner ticket
monkey yellow island pocket shadow doctor""".split()

def check(word, guesses):
    status = ""
    for letter in word:
        status += letter if letter in guesses else "*"
    return status

def main():
    word = random.choice(WORDS)
    guesses = []
    strikes = 0
    while strikes < 7:
        print(check(word, guesses))
        guess = input("Please enter your next guess:")
        if guess in guesses:
            print("You already said " + guess)
            continue
        guesses.append(guess)
        if guess not in word:
            strikes += 1
        elif check(word, guesses) == word:
            print("Congratulations! You win!")
            return
    print("You lose")

main()
