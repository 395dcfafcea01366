"""What every kind of assignment gives the grader, and what it gets back."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol

from pam.results import Audit, Finding, Rule
from pam.runner.pool import Runner
from pam.settings import Common


@dataclass(frozen=True)
class Clues:
    """How to recognise the assignment's script among other files."""

    file_name: str | None  # As students are told to name it.
    convention: re.Pattern[str] | None
    name_hint: str  # A word that the name is likely to hold.
    content: Mapping[str, int]  # Patterns in lower-cased source, each with its weight.
    supplied: frozenset[str]  # Files that come with the assignment, and so are nobody's work.


@dataclass
class Marks:
    """What playing showed, before it is scored."""

    findings: list[Finding] = field(default_factory=list)
    unobserved: dict[str, str | None] = field(default_factory=dict)  # A rule, and the rule that blocked it.
    transcripts: dict[str, str] = field(default_factory=dict)  # By game: those behind findings, and the one wanted.
    is_broken: bool = False  # The result is `error`, whichever rules were lost.
    wins: int = 0
    losses: int = 0
    errors: list[str] = field(default_factory=list)
    chance: float | None = None
    audit: Audit | None = None
    repeatable: bool = True
    notes: list[str] = field(default_factory=list)


class Assignment(Protocol):
    @property
    def title(self) -> str: ...
    @property
    def settings(self) -> Common: ...
    @property
    def rules(self) -> tuple[Rule, ...]: ...
    @property
    def clues(self) -> Clues: ...
    @property
    def lesser_rules(self) -> frozenset[str]:
        """Where only these are lost, the result is `fail` rather than `error`."""

    @property
    def word_list(self) -> str | None:
        """The cleaned content of the file behind `--word-list`, where the assignment takes one."""

    def handouts(self) -> dict[str, str]:
        """The brief (`README.md`) and the files that students start with."""

    def fingerprint(self) -> str:
        """Text that changes whenever the marking would."""

    def mark(self, runner: Runner, seed: int, wanted_game: str | None) -> Marks: ...

    def unplayed(self) -> Marks:
        """The marks of a submission with no script."""
