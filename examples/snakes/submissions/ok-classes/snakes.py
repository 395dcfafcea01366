"""Snakes and ladders, with the state of the game kept in SQLite."""

import sqlite3
from contextlib import closing
from itertools import cycle
from random import randrange

SETUP = """
CREATE TABLE IF NOT EXISTS players (turn INTEGER PRIMARY KEY, name TEXT, square INTEGER);
CREATE TABLE IF NOT EXISTS archive (turn INTEGER, name TEXT, square INTEGER);
DELETE FROM players;
"""


class Store:
    def __init__(self, path):
        self.db = sqlite3.connect(path, isolation_level=None)  # Commits every statement.
        self.db.executescript(SETUP)

    def add(self, name):
        return self.db.execute("INSERT INTO players (name, square) VALUES (?, 0)", [name]).lastrowid

    def players(self):
        return self.db.execute("SELECT turn, name FROM players ORDER BY turn").fetchall()

    def square(self, turn):
        return self.db.execute("SELECT square FROM players WHERE turn = ?", [turn]).fetchone()[0]

    def place(self, turn, square):
        self.db.execute("UPDATE players SET square = ? WHERE turn = ?", [square, turn])

    def archive(self):
        self.db.execute("INSERT INTO archive SELECT * FROM players")

    def close(self):
        self.db.close()


class Board:
    GOAL = 100

    def __init__(self):
        self.jumps = {3: 40, 20: 58, 42: 94, 32: 10, 45: 7, 97: 61}

    def label(self, square):
        if square not in self.jumps:
            return str(square)
        return f"{square}{'L' if self.jumps[square] > square else 'S'}"

    def __str__(self):
        labels = [self.label(square) for square in range(self.GOAL, 0, -1)]
        rows = [labels[start : start + 10][:: -1 if start % 20 else 1] for start in range(0, self.GOAL, 10)]
        return "\n".join("".join(label.ljust(6) for label in row).rstrip() for row in rows)

    def move(self, square, roll):
        """Return the new square and what happened on the way, if anything."""
        if not square:
            return (1, "starts") if roll == 1 else (0, "needs a 1 to start")
        landed = square + roll
        if landed > self.GOAL:
            return square, "overshoots"
        end = self.jumps.get(landed, landed)
        if end == landed:
            return end, None
        return end, "climbs a ladder" if end > landed else "slides down a snake"


class Game:
    def __init__(self, store):
        self.store = store
        self.board = Board()

    def register(self):
        while (name := input("Player name (blank to start): ").strip()) or len(self.store.players()) < 2:
            print(f"{name} is player {self.store.add(name)}" if name else "Need at least 2 players")

    def take_turn(self, turn, name):
        print()
        input(f"{name}, press Enter to roll: ")
        roll = randrange(6) + 1
        print(name, "rolled", roll)
        square, event = self.board.move(self.store.square(turn), roll)
        self.store.place(turn, square)
        if event:
            print(name, event)
        print(name, "is on square", square)
        return square

    def run(self):
        print("~~~ SNAKES & LADDERS ~~~\nWho is playing today?\n")
        self.register()
        print(f"\n{self.board}\n\nGood luck, everyone.")
        for turn, name in cycle(self.store.players()):
            if self.take_turn(turn, name) == Board.GOAL:
                self.store.archive()
                print(f"\n{name} wins!\nThe result has been saved.")
                break


if __name__ == "__main__":
    with closing(Store("snakes.db")) as game_store:
        Game(game_store).run()
