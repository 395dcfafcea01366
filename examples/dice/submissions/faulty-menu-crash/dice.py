"""Dice Duel: a game for two."""

from dataclasses import dataclass
from pathlib import Path
from random import choice

ROUNDS = 5
ADJUSTMENT = {0: 10, 1: -5}
MENU = """
=== DICE DUEL ===
  [1] Start a game
  [2] Leaderboard
  [3] Leave
"""


def read_pairs(path):
    return [tuple(line.split(",")) for line in path.read_text().split()]


@dataclass
class Player:
    name: str
    score: int = 0

    def roll(self, count):
        input(f"{self.name}, press Enter to roll: ")
        dice = [choice([1, 2, 3, 4, 5, 6]) for _ in range(count)]
        print("*rattle*")
        print(self.name, "rolled", " and ".join(map(str, dice)))
        return sum(dice)

    def take_turn(self):
        total = self.roll(2)
        self.score = max(0, self.score + total + ADJUSTMENT[total % 2])
        print(self.name, "now has", self.score, "points", end="\n\n")


class Leaderboard:
    path = Path("scores.txt")

    def entries(self):
        return read_pairs(self.path) if self.path.exists() else []

    def add(self, player):
        entries = [*self.entries(), (player.name, player.score)]
        self.path.write_text("".join(f"{name},{score}\n" for name, score in entries))

    def show(self):
        best = sorted(self.entries(), key=lambda entry: int(entry[1]), reverse=True)[:5]
        lines = [f"{rank}. {name} {score}" for rank, (name, score) in enumerate(best, 1)]
        print("\nTop scores\n----------")
        print("\n".join(lines) or "No scores yet")


class Game:
    def __init__(self):
        self.accounts = dict(read_pairs(Path("users.txt")))
        self.players = []

    def log_in(self):
        while len(self.players) < 2:
            label = f"Player {len(self.players) + 1}"
            name, password = input(f"{label} name: "), input(f"{label} password: ")
            if self.accounts.get(name) != password:
                print("Login failed\nCheck your spelling.\n")
            elif any(player.name == name for player in self.players):
                print("Already logged in\nFind a friend to play with.\n")
            else:
                self.players.append(Player(name))
                print(f"Welcome, {name}\n")

    def find_winner(self):
        results = [player.score for player in self.players]
        while results[0] == results[1]:
            print("Tie-break\nThe higher die takes it.")
            results = [player.roll(1) for player in self.players]
        return self.players[results.index(max(results))]

    def play(self):
        self.log_in()
        for number in range(ROUNDS):
            print(f"Round {number + 1}\n-------")
            for player in self.players:
                player.take_turn()
        return self.find_winner()


def main():
    board = Leaderboard()
    while True:
        print(MENU)
        option = int(input("Choice: "))
        if option not in (1, 2, 3):
            print("Invalid choice")
            continue
        if option == 3:
            print("Thanks for playing.\nGoodbye")
            return
        if option == 1:
            winner = Game().play()
            print(f"{winner.name} wins with {winner.score} points")
            board.add(winner)
        board.show()


if __name__ == "__main__":
    main()
