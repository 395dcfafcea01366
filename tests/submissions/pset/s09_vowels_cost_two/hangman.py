import random

def main():
    word = random.choice(open("words.txt").read().split())
    used = ["-"]
    remaining = 6
    while remaining > 0:
        print("----------")
        print("You have {} guesses left".format(remaining))
        print("Available letters:", "".join(chr(n) for n in range(97, 123) if chr(n) not in used))
        print(" ".join(c if c in used else "_" for c in word))
        ch = input("Please guess a letter: ").lower()
        if ch in used:
            continue
        used.append(ch)
        if ch not in word:
            # same scoring as last year's handout
            remaining -= 2 if ch in "aeiou" else 1
        elif set(word).issubset(used):
            print("Congratulations, you won!")
            return
    print("Sorry, you ran out of guesses. The word was {}".format(word))

main()
