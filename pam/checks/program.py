"""The student's program, as a check sees it. This is public API."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NoReturn, TypeVar

from pam.checks.attempt import Attempt
from pam.checks.game import Game
from pam.checks.outcomes import Explorer, Outcomes
from pam.checks.stops import Blocked, Failed, Mismatch, Undecided
from pam.runner.transcript import Place, Start
from pam.settings import FILE_NAME

Value = TypeVar("Value")


class Program:
    """What a check's function gets: a way to start the student's program as often as it likes."""

    def __init__(self, attempt: Attempt) -> None:
        self._attempt = attempt
        self._deciding_draw: Place | None = None  # Set while `every_draw` is the last thing that the check did.

    def start(
        self, *, arguments: Sequence[str] = (), columns: int = 80, files: Mapping[str, str] | None = None
    ) -> Game:
        """A fresh, confined run in a clean copy of the submission. It begins when the check first looks or types.

        Args:
            arguments: Command-line arguments.
            columns: The terminal's width.
            files: Starting files, besides the plan's: each name and its text.
        """
        earlier = len(self._attempt.drivers)
        start = self._attempt.start_of(f"/{earlier + 1}" if earlier else "")
        self._deciding_draw = None
        return Game(self._attempt.drive(_set_up(start, arguments, columns, files or {})))

    def every_draw(
        self,
        play: Callable[[Game], Value],
        *,
        or_sample: int = 0,
        arguments: Sequence[str] = (),
        columns: int = 80,
        files: Mapping[str, str] | None = None,
    ) -> Outcomes[Value]:
        """Call `play(game)` for each outcome of the program's random draws, and give each with its exact chance.

        `play` is also called for games that only explore, so let it report through what it returns. Where the outcomes
        cannot all be covered in 2,000 games, the check ends as "could not check".

        Args:
            play: Plays one game, and returns what matters about it.
            or_sample: Instead of ending the check, play this many ordinary games. The result is then not `complete`.
            arguments, columns, files: As for `start`.
        """

        def start_of(name: str) -> Start:
            return _set_up(self._attempt.start_of(f"/{name}"), arguments, columns, files or {})

        explorer = Explorer(self._attempt, start_of, play)
        outcomes = explorer.every_outcome()
        self._deciding_draw = explorer.deciding_draw
        if outcomes is None and or_sample:
            return explorer.sample(or_sample)
        if outcomes is None:
            raise Undecided(None, Mismatch("too-many-draws", place=explorer.deciding_draw))
        return outcomes

    def needs(self, *checks: Callable[["Program"], None]) -> None:
        """Go on only if these earlier checks passed. Otherwise this rule is `skip`, and names the one to fix first."""
        for check in checks:
            rule = getattr(check, "__name__", str(check))
            if rule not in self._attempt.earlier:
                raise ValueError(f"needs() takes checks that stand above this one, and `{rule}` is not one")
            if not self._attempt.earlier[rule]:
                raise Blocked(rule)

    def fail(self, message: str) -> NoReturn:
        """Fail the rule in your own words, for a fault that no single game shows.

        After `every_draw`, the finding points at the line that draws. Its transcript is that of the last game.
        """
        mismatch = Mismatch("check-failed", place=self._deciding_draw, details={"message": str(message)})
        raise Failed(None, mismatch)

    def could_not_check(self, reason: str) -> NoReturn:
        """End the check with no verdict. The rule is `skip`, earns nothing, and is flagged for a person."""
        raise Undecided(None, Mismatch("could-not-check", details={"message": str(reason)}))


def _set_up(start: Start, arguments: Sequence[str], columns: int, files: Mapping[str, str]) -> Start:
    if isinstance(arguments, str):
        arguments = [arguments]
    if not 10 <= columns <= 1000:
        raise ValueError(f"`columns` must be from 10 to 1000, not {columns}")
    for name in files:
        if not re.fullmatch(FILE_NAME["pattern"], name):
            raise ValueError(f"{name!r} is not {FILE_NAME['means']}")
    laid = {**start.files, **{name: text.encode() for name, text in files.items()}}
    return replace(start, arguments=tuple(map(str, arguments)), columns=columns, files=laid)
