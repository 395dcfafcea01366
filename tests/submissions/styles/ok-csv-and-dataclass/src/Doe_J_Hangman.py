from __future__ import annotations

import argparse
import csv
import random
from dataclasses import dataclass, field
from enum import Enum


class Outcome(Enum):
    WON = "Congratulations you win"
    LOST = "You lose"


@dataclass
class Round:
    word: str
    lives: int
    guesses: list[str] = field(default_factory=list)

    def board(self) -> str:
        return "".join(c if c in self.guesses else "*" for c in self.word)

    def outcome(self) -> Outcome | None:
        if self.board() == self.word:
            return Outcome.WON
        return None if self.lives else Outcome.LOST


def main() -> int:
    parser = argparse.ArgumentParser()
    parser.add_argument("--lives", type=int, default=7)
    with open("word_list.txt", newline="") as f:
        rows = [row for row in csv.reader(f) if row]
    game = Round(random.choice(rows)[0], parser.parse_args().lives)
    while (outcome := game.outcome()) is None:
        print(game.board())
        game.guesses.append(input("Please enter your next guess: "))
        if game.guesses[-1] not in game.word:
            game.lives -= 1
    print(outcome.value)
    return 0 if outcome is Outcome.WON else 1


if __name__ == "__main__":
    raise SystemExit(main())
