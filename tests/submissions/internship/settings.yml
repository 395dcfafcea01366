# Internship task: own words, underscores, six wrong guesses, free wording.
# The game must say whether the player won or lost.
script: hangman.py
mask: ["_"]
board: loose
lives: 6
win_message: ["congratulations", "you win", "you won", "well done"]
lose_message: ["game over", "you lose", "you lost", "better luck"]
without: [prompt, pauses, words, uniform]
