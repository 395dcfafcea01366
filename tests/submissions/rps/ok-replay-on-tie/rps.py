import random
word = dict(r="rock", p="paper", s="scissors")
while True:
    k = input("Your go [r/p/s]: ").strip()
    if k not in word:
        print("r, p or s!")
        continue
    z = random.choice(list(word))
    print(f"{word[k]} (you) vs {word[z]} (computer)")
    if k != z:
        break
    print("Tie, go again")
print("Yay, you won" if k + z in {"rs", "sp", "pr"} else "Aww, you lost")
