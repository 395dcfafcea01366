import random

STARTING_LIVES = 6

def load():
	return open("word_list.txt").read().split()

def starred(word, seen):
	return "".join(map(lambda c: c if c in seen else "*", word))

word = random.choice(load())
seen = []
lives = STARTING_LIVES
while lives > 0 and starred(word, seen) != word:
	print("Lives: {}".format(lives))
	print(starred(word, seen))
	g = input("Guess a letter: ")
	if g in seen:
		print("Already guessed")
	elif g not in word:
		lives -= 1
	seen.append(g)
if lives > 0:
	print("Congratulations you win")
else:
	print("You lose")
