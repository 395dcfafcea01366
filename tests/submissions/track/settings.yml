# Online track: a play/exit menu, eight lives, and four words in the script
# (python, java, swift, javascript), one chosen at random.
script: hangman.py
mask: "-"
board: strict
lives: 8
prompt: "Input a letter: "
win_message: "You survived!"
lose_message: ["You lost!", "You are hanged!"]
without: [pauses, words]
