import random
CATEGORIES = {"1": ("Fruit", ["apple", "mango", "cherry"]),
              "2": ("Animals", ["tiger", "rabbit", "dolphin"]),
              "3": ("Sports", ["tennis", "hockey", "cricket"])}

def pick():
    for k in CATEGORIES:
        print(k + ")", CATEGORIES[k][0])
    while True:
        k = input("Select a category (1-3): ")
        if k in CATEGORIES:
            return CATEGORIES[k][0], random.choice(CATEGORIES[k][1])
        print("Invalid choice")

def play():
    topic, word = pick()
    display = ["_"] * len(word)
    lives = 6
    while lives > 0 and "_" in display:
        print(f"\n[{topic}]  {' '.join(display)}  lives: {lives}")
        g = input("Your guess: ").lower()
        if g not in word:
            lives -= 1
        for i, c in enumerate(word):
            if c == g:
                display[i] = c
    print("You win!" if lives else f"You lose! It was {word}.")

play()
while input("Play again? (y/n): ").lower() == "y":
    play()
