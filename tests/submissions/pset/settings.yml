# University problem set: six wrong guesses, "_ " boards, all words on one line.
# A hyphen may be shown from the start or guessed like a letter.
script: hangman.py
list_name: words.txt
word_list: words.txt
mask: "_"
board: loose
lives: 6
prompt: "Please guess a letter: "
win_message: "Congratulations, you won!"
lose_message: "Sorry, you ran out of guesses"
