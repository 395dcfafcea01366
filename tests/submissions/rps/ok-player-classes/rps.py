import random
moves = ["rock", "paper", "scissors"]
class Human:
    def move(self):
        while True:
            m = input("Rock, paper, scissors? > ").lower()
            if m in moves:
                return m
class RandomPlayer:
    def move(self):
        return random.choice(moves)
def beats(a, b):
    return moves[moves.index(a) - 1] == b
print("Game start! You are Player 1.")
for r in range(3):
    print(f"Round {r}:")
    a, b = Human().move(), RandomPlayer().move()
    print(f"Player 1: {a}  Player 2: {b}")
    print("** PLAYER ONE WINS **" if beats(a, b) else "** PLAYER TWO WINS **" if beats(b, a) else "** TIE **")
print("Game over!")
