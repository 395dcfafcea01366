PROMPT = "Please enter your next guess: "
LIVES = 7
WORD_FILE = "./word_list.txt"
