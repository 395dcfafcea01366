import random, sys, time
def say(t):
    for ch in t + "\n":
        sys.stdout.write(ch)
        sys.stdout.flush()
        time.sleep(0.01)
print("\033[2J\033[H", end="")
say("A wizard blocks the road and demands a duel.")
say("Will you use rock, paper or scissors?")
O = ["rock", "paper", "scissors"]
u = input("> ").lower()
while u not in O:
    say("The wizard frowns. Pick rock, paper or scissors.")
    u = input("> ").lower()
w = random.choice(O)
say(f"The wizard plays {w}.")
say(["The duel ends in a draw.", "You defeated the wizard!", "The wizard wins the duel."][(O.index(u) - O.index(w)) % 3])
