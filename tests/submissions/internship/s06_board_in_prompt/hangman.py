from random import choice
def ask(text):
	while True:
		c = input(text).casefold()
		if len(c) == 1 and c.isalpha():
			return c
		print("Letters only!")
again = "yes"
score = 0
while again in ("y", "yes"):
	w = choice(["apple", "chair", "river", "cloud", "bottle"])
	todo = set(w)
	miss = 0
	print("_" * 40)
	print("New round. Six mistakes and you hang.")
	while todo and miss < 6:
		c = ask(" ".join("_" if x in todo else x for x in w) + f"  ({miss}/6) Letter? ")
		todo -= {c}
		miss += c not in w
	if todo:
		print("Sorry, you lost. Answer:", w)
	else:
		score += 1
		print("Yay, you won! Score:", score)
	again = input("Another round? (yes/no) ").lower()
