import random
def get_choices():
    return {"player": input("Enter a choice (rock, paper, scissors): "),
            "computer": random.choice(["rock", "paper", "scissors"])}
def check_win(player, computer):
    verbs = {("rock", "scissors"): "crushes", ("paper", "rock"): "wraps", ("scissors", "paper"): "snips"}
    if player not in ("rock", "paper", "scissors"):
        return f"'{player}' isn't rock, paper or scissors."
    print(get_line(player, computer))
    if (player, computer) in verbs:
        return f"{player} {verbs[player, computer]} {computer}, so you win"
    if (computer, player) in verbs:
        return f"{computer} {verbs[computer, player]} {player}, so you lose"
    return "No winner this time"
def get_line(p, c):
    return f"player = {p}, computer = {c}"
print(check_win(**get_choices()))
