import random

FACES = ["     ", "(^_^)", "(o_o)", "(O_O)", "(>_<)", "(*_*)", "(*o*)", "(x_x)"]


def picture(stage):
    print("  ,------,")
    print("  |      |")
    print("  |    " + FACES[stage])
    print("  |     " + ("/|\\" if stage > 2 else ""))
    print("  |     " + ("/ \\" if stage > 3 else ""))
    print("==+==")


word = random.choice(open("word_list.txt").readlines())[:-1]
answer = ["*"] * len(word)
stage = 0
while stage < 7 and "".join(answer) != word:
    picture(stage)
    print("".join(answer))
    go = input("Please enter your next guess: ")
    if go not in word:
        stage += 1
    for k in range(len(word)):
        if word[k] == go:
            answer[k] = go

picture(stage)
print("You lose" if stage == 7 else "Congratulations you win")
