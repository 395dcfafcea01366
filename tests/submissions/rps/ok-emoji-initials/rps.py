import random
pics = {"r": "🪨", "p": "📄", "s": "✂️"}
while True:
    me = input("Rock, paper, or scissors? (r/p/s): ").lower()
    if me not in pics:
        print("Invalid choice!")
        continue
    pc = random.choice(tuple(pics))
    print("You chose", pics[me])
    print("Computer chose", pics[pc])
    if me == pc:
        print("Tie!")
    elif me + pc in ["rs", "sp", "pr"]:
        print("You win 🎉")
    else:
        print("You lose 😢")
    if input("Continue? (y/n): ").lower() == "n":
        break
