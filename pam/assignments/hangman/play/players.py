"""Ways to play a game. A player looks at the game so far and gives a letter, or None to leave."""

import functools
from collections.abc import Callable

from pam.assignments.hangman.play import solver
from pam.assignments.hangman.play.solver import BY_FREQUENCY, HIDDEN
from pam.assignments.hangman.read.reading import Knowledge, Reading

Player = Callable[[Reading], str | None]
WantsHit = Callable[[int, int, int, int], bool]  # Of hits, misses, letters left to find, and lives.

_EXTRA_MISSES = 8  # How far past the last life a program is followed.


def _has_overstayed(reading: Reading) -> bool:
    """The word has been complete for two turns, and the program still asks."""
    return len(reading.boards) > 1 and all(board and HIDDEN not in board.cells for board in reading.boards[-2:])


def solve(reading: Reading) -> str | None:
    if _has_overstayed(reading):
        return None
    return solver.next_guess(reading.lexicon, *reading.knowledge, reading.guesses)


_telling_guess = functools.lru_cache(maxsize=4096)(solver.telling_guess)


def identify(reading: Reading) -> str | None:
    """Leave as soon as only one word of the list fits."""
    board, tried = reading.knowledge
    candidates = reading.lexicon.fitting(board, tried, strictly=False)
    if not candidates.size:
        return solve(reading)
    if candidates.size == 1 and reading.is_sure_of_board:
        return None
    return _telling_guess(candidates, reading.guesses)


def finish(reading: Reading) -> str | None:
    """Win by the shortest way, for the many games whose point is to play a word to its end."""
    if _has_overstayed(reading):
        return None
    candidates = reading.lexicon.fitting(*reading.knowledge)
    return solver.likeliest_letter(candidates, reading.guesses) if candidates.size else solve(reading)


def explore(known: Knowledge) -> Player:
    """Try the letters whose effect earlier games on the same word did not show."""

    def player(reading: Reading) -> str | None:
        board, tried = reading.knowledge
        if board and known.board and len(board) == len(known.board):
            board = "".join(map(max, board, known.board))
        if board and HIDDEN not in board:
            return None
        return solver.next_guess(reading.lexicon, board, tried | known.tried, {*reading.guesses, *known.tried})

    return player


def probe(wants_hit: WantsHit, word: str | None, variety: int) -> Player:
    """Guess right and wrong to a plan. Where the word is not known beforehand, go by the words still possible."""
    alphabet = BY_FREQUENCY[variety * 7 % 26 :] + BY_FREQUENCY[: variety * 7 % 26]

    def player(reading: Reading) -> str | None:
        candidates = reading.lexicon.fitting(*reading.knowledge)
        assumed = word or next(iter(candidates.words(1)), "")
        guesses, lives = reading.guesses, reading.settings.lives
        hits = sum(letter in assumed for letter in guesses)
        misses, left = len(guesses) - hits, len(set(assumed) - set(guesses))
        if _has_overstayed(reading) or misses >= lives + _EXTRA_MISSES:
            return None
        untried = [letter for letter in alphabet if letter not in guesses]
        choose = max if left and wants_hit(hits, misses, left, lives) else min
        return choose(untried, key=(lambda letter: letter in assumed) if word else candidates.having, default=None)

    return player


def scripted(guesses: str) -> Player:
    return lambda reading: guesses[len(reading.guesses) : len(reading.guesses) + 1] or None
