# Hangman as another course might set it: underscores, six lives, and the student's own words and wording.
script: hangman.py
mask: _
board: loose
lives: 6
win_message: [you win, you won, congratulations]
lose_message: [you lose, you lost, game over]
without: [prompt, pauses, words, uniform]
