import random
words = []
for line in open("word_list.txt"):
	words.append(line[:-1])  # remove the newline
word = words[random.randint(0, 99)]
guesses = ""
wrong = 0
while True:
	for letter in word:
		if letter in guesses:
			print(letter, end=" ")
		else:
			print("*", end=" ")
	print()
	g = input("Please enter your next guess: ")
	guesses = guesses + g
	if g not in word:
		wrong = wrong + 1
	if wrong == 7:
		print("you lose")
		break
	if all(x in guesses for x in word):
		print("congratulations you win")
		break
