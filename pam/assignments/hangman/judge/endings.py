"""The referee's check on what a program says after the last guess."""

import difflib
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from pam.assignments.hangman import wording
from pam.assignments.hangman.lexicon import masked, misses
from pam.assignments.hangman.read.questions import squeezed
from pam.assignments.hangman.read.reading import LIKE_AN_ENDING, Reading
from pam.assignments.hangman.wording import say
from pam.results import Finding
from pam.runner.diagnosis import quoted
from pam.runner.transcript import Place

_NEAR_MISS_LIKENESS = 1.85


class _Attempt(NamedTuple):
    """A closing line that may have been meant as the message."""

    place: Place | None
    line: str
    likeness: float  # The share of the message that it holds, plus 1 if it sounds like an ending.


class Ending:
    """What follows a game's last guess."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._win, self._loss = reading.settings.win_message, reading.settings.lose_message
        farewell = _first_farewell(reading)
        self.asks_after_game = farewell is not None
        self._text = reading.closing.text
        if farewell is not None:
            # Once an ending is printed, what answers a later question does not count.
            until_farewell = "\n".join(turn.text for turn in reading.closing.turns[: farewell + 1])
            if reading.says_ending(until_farewell):
                self._text = until_farewell
        self.says_win = self._find(self._win) is not None
        self.says_loss = self._find(self._loss) is not None

    def faults(self, word: str, *, won: bool) -> list[Finding]:
        """What is wrong with it as the ending of a game that was won, or was not."""
        if won:
            right, wrong, says_right = self._win, self._loss, self.says_win
            missing_code, swapped_code = "win-message", "win-called-loss"
        else:
            right, wrong, says_right = self._loss, self._win, self.says_loss
            missing_code, swapped_code = "lose-message", "loss-called-win"
        wrong_at = self._find(wrong, allow_remarks=says_right)
        if wrong_at is None:
            return [] if says_right else [self._missing_message(missing_code, right)]
        code = "both-endings" if says_right else swapped_code
        reading = self._reading
        should_go_on = not won and misses(word, reading.guesses) < reading.settings.lives
        due = "another prompt" if should_go_on else f"{quoted(right)} alone"
        board = quoted(masked(word, reading.guesses))
        return [
            say(code, reading.closing.printed_at(wrong_at), due=due, board=board, actual=quoted(self._text.strip()))
        ]

    def _find(self, message: str, *, allow_remarks: bool = False) -> int | None:
        """Where the closing text says a message.

        A line that every turn repeats, such as the rules, says nothing. With `allow_remarks`, nor does a longer line
        that was printed during the game too, as "One more miss and you lose" is.
        """
        other = (self._loss if message == self._win else self._win).lower()
        message, offset = message.lower(), 0
        asks = self._reading.asks[:1] if self._reading.restart else self._reading.asks
        for line in self._text.split("\n"):
            lower = line.lower()
            if message in other:  # As "win" is in "no win".
                lower = lower.replace(other, "")
            if message in lower:
                printed_in = [line in ask.text and line in ask.text.split("\n") for ask in asks]
                is_remark = any(printed_in) and other not in lower and _says_more(lower, message)
                if not all(printed_in) and not (allow_remarks and is_remark):
                    return offset + lower.index(message)
            offset += len(line) + 1
        return None

    def _missing_message(self, code: str, message: str) -> Finding:
        closest = max(self._attempts(message), key=lambda attempt: attempt.likeness, default=_Attempt(None, "", 0.0))
        finding = say(
            code,
            closest.place or self._reading.asks[-1].asked_at,
            wanted=quoted(message),
            actual=wording.quoted_or_nothing(closest.line),
            advice=wording.COPY_ENDING if closest.line else wording.PRINT_ENDING,
        )
        return replace(finding, near_miss=closest.likeness >= _NEAR_MISS_LIKENESS)

    def _attempts(self, message: str) -> Iterator[_Attempt]:
        closing, offset = self._reading.closing, 0
        for line in closing.text.split("\n")[:200]:
            if any(map(str.isalpha, line)):
                blocks = difflib.SequenceMatcher(None, message.lower(), line.lower()[:200]).get_matching_blocks()
                likeness = sum(block.size for block in blocks if block.size > 1) / len(message)
                if LIKE_AN_ENDING.search(line):
                    likeness += 1
                indent = len(line) - len(line.lstrip())
                yield _Attempt(closing.printed_at(offset + indent), line.strip(), likeness)
            offset += len(line) + 1


def _says_more(line: str, message: str) -> bool:
    return len(squeezed(line)) > len(squeezed(message)) + 4


def _first_farewell(reading: Reading) -> int | None:
    """Which of the closing turns first asks a question after the game."""
    farewells = [pause.turn for pause in reading.pauses if pause.stage == "after"]
    for number, turn in enumerate(reading.closing.turns):
        if any(turn is farewell for farewell in farewells):
            return number
    return None
