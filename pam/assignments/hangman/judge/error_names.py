"""The original marker's seven error names, which instructors know from its `results.csv`."""

from pam.assignments.hangman.play.driver import Game
from pam.assignments.hangman.play.solver import HIDDEN, VOWELS
from pam.runner.diagnosis import cannot_start

SPAWN_ERROR = "Spawn error"


def error_name(game: Game, codes: set[str]) -> str | None:
    """The first name that applies to a game with these faults."""
    reading, turns, end = game.reading, game.transcript.turns, game.transcript.end
    if not codes:
        return None
    if (len(turns) == 1 and cannot_start(end)) or "file-encoding" in codes:
        return SPAWN_ERROR
    if "not-text" in codes:
        rests = (turn.text[turn.bad_byte :] for turn in turns if turn.waits and turn.bad_byte is not None)
        return "bfr decode error" if any("\n" in rest.rstrip("\n") for rest in rests) else "afr decode error"
    if any(code.startswith("prompt-") for code in codes):
        return "EOF/input error"
    if end.is_runaway or "starts-again" in codes or any(code.startswith("pause-") for code in codes):
        return "Expect error"
    board, tried = reading.knowledge
    shows_nothing = set(VOWELS) <= set(reading.guesses) and not (board or "").strip(HIDDEN)
    if shows_nothing and not reading.lexicon.fitting(board, tried & set(VOWELS)).size:
        return "Vowel error"
    if not reading.closing.turns:  # It never stopped asking.
        return "Expect error"
    return "Return error" if end.kind == "crash" or not reading.says_ending(reading.closing.text) else None
