import random
class Game:
    moves = ["rock", "paper", "scissors"]
    def __init__(self):
        self.human = 0
        self.cpu = 0
    def turn(self):
        h = input("Your move (rock/paper/scissors): ").lower()
        if h not in self.moves:
            print("Not a valid move")
            return
        c = random.choice(self.moves)
        print("Computer picks " + c)
        d = self.moves.index(h) - self.moves.index(c)
        if d == 0:
            print("This round is a draw")
        elif d in (1, -2):
            self.human += 1
            print("You take this round")
        else:
            self.cpu += 1
            print("Computer takes this round")
        print(f"Computer: {self.cpu}  You: {self.human}")
g = Game()
print("First to 3 wins!")
while max(g.human, g.cpu) < 3:
    g.turn()
print("You won the match" if g.human == 3 else "Computer won the match")
