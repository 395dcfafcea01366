"""Games that the solver would never play: losing on purpose, winning on the last life, mixing right with wrong."""

from collections.abc import Mapping

from pam.assignments.hangman.play import players
from pam.assignments.hangman.play.driver import Fixture, Table
from pam.assignments.hangman.play.solver import HIDDEN
from pam.runner.transcript import Start

_PLANS: dict[str, players.WantsHit] = {
    "lose": lambda hits, misses, left, lives: False,
    "last-life": lambda hits, misses, left, lives: misses >= lives - 1,
    "mixed-loss": lambda hits, misses, left, lives: hits <= misses < lives and left > 1,
    "mixed-win": lambda hits, misses, left, lives: misses >= lives - 1 or (hits < misses and left > 1),
    "late-loss": lambda hits, misses, left, lives: left > 1,
    "late-hit": lambda hits, misses, left, lives: misses == lives - 1 and hits == 0 and left > 1,
    "flawless": lambda hits, misses, left, lives: True,
}
_BLIND_ROUNDS = 6


def _usable(table: Table, starts: Mapping[str, Start]) -> list[str]:
    """Words that can be played again at will, by how many different letters they have."""
    words = [word for word in starts if word.strip(HIDDEN) and table.repeatable]
    losable = [word for word in words if 26 - len(set(word)) >= table.settings.lives]
    return sorted(losable or words, key=lambda word: len(set(word)))


def of_each_kind(table: Table, starts: Mapping[str, Start], any_start: Start) -> list[Fixture]:
    """Each plan once, on words of different lengths. Where a word cannot be chosen, several times."""
    words = _usable(table, starts)
    fixtures = []
    for number, kind in enumerate([*_PLANS] * (1 if table.repeatable else _BLIND_ROUNDS)):
        word = words[len(words) * (2, 1, 3)[number % 3] // 4] if words else None
        start, name = starts[word] if word else any_start, f"{kind}-{number // len(_PLANS) + 1}"
        fixtures.append(Fixture(name, start, players.probe(_PLANS[kind], word, number), word))
    return fixtures


def of_extremes(table: Table, starts: Mapping[str, Start]) -> list[Fixture]:
    """The shortest and longest games that the list allows, and its most repetitive word."""
    if not (words := _usable(table, starts)):
        return []
    shortest, longest, richest = min(words, key=len), max(words, key=len), words[-1]
    repetitive = max(words, key=lambda word: len(word) - len(set(word)))
    games = [
        ("lose-2", longest), ("lose-3", shortest), ("last-life-2", richest), ("last-life-3", shortest),
        ("late-loss-2", richest), ("mixed-win-2", repetitive), ("mixed-loss-2", repetitive),
    ]  # fmt: skip
    return [
        Fixture(name, starts[word], players.probe(_PLANS[name[:-2]], word, number), word)
        for number, (name, word) in enumerate(games, len(_PLANS))
    ]
