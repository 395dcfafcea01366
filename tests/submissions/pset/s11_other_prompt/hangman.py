import random, string
secret = random.choice(open("words.txt", encoding="utf-8").read().split())
known = {c: c == "-" for c in secret}
free = list(string.ascii_lowercase)
chances = 6
while chances != 0 and False in known.values():
	print("You have", chances, "guesses left.")
	print("Available letters:", "".join(free))
	print(" ".join(c if known[c] else "_" for c in secret))
	g = input("Enter a letter: ").lower()
	if g in free:
		free.remove(g)
	if g in known:
		known[g] = True
	else:
		chances -= 1
if chances == 0:
	print("Sorry, you ran out of guesses.")
else:
	print("Congratulations, you won!")
