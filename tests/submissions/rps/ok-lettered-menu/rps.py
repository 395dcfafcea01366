import random
m = {"a": "Rock", "b": "Paper", "c": "Scissors"}
print("Make a selection:\n  A) Rock\n  B) Paper\n  C) Scissors")
k = input("Letter: ").lower()
while k not in m:
    k = input("A, B or C please: ").lower()
j = random.choice("abc")
print(f"You selected {m[k]}. The computer selected {m[j]}.")
print(["The game is tied.", "You have won the game.", "You have lost the game."][(ord(k) - ord(j)) % 3])
