import random
word_list = ["apple", "banana", "orange", "grapes", "papaya"]
chosen_word = random.choice(word_list)
display = []
for _ in chosen_word:
    display += "_"
lives = 6
end_of_game = False
print("🎮 HANGMAN 🎮")
print(display)
while not end_of_game:
    guess = input("👉 Enter a letter: ").lower()
    for position in range(len(chosen_word)):
        if chosen_word[position] == guess:
            display[position] = guess
    if guess not in chosen_word:
        lives -= 1
        print(f"❌ '{guess}' is not in the word. " + "❤️" * lives)
    else:
        print("✅ Nice!")
    print(" ".join(display))
    if lives == 0:
        end_of_game = True
        print("💀 Game Over!")
    if "_" not in display:
        end_of_game = True
        print("🎉 Well done!")
