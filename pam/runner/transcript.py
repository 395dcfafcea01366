"""What goes into one run of a program, and the record of what it did."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple


class Place(NamedTuple):
    """A line of the student's code."""

    file: str
    line: int


class DrawKey(NamedTuple):
    """Names a draw across runs: the line that makes it, and how many that line made before."""

    file: str
    line: int
    nth: int


class Draw(NamedTuple):
    key: DrawKey
    size: int  # A whole number below this, or a fraction where this is 0.
    value: float
    call: str
    turn: int

    @property
    def place(self) -> Place:
        return Place(self.key.file, self.key.line)


class Wish(NamedTuple):
    """The outcome that a check wants from the next draw of some kind, whichever function the program draws with."""

    value: str
    """In lower case, like the options."""
    position: int
    size: int
    options: tuple[str, ...]
    """Every outcome in order, or none where there are too many to list."""
    by_position: bool
    """Whether a bare number below `size` can stand for it, as `randrange(6)` does for a die."""


class Opened(NamedTuple):
    name: str
    place: Place | None


@dataclass(frozen=True)
class Program:
    """A script and the files around it, by their paths within the submission."""

    script: str
    files: Mapping[str, bytes]
    imports: tuple[str, ...] = ()  # Libraries worth loading ahead.


@dataclass(frozen=True)
class Start:
    """All that decides how a run begins. The same start and the same typing give the same transcript."""

    seed: int
    forced: Mapping[DrawKey, float] = field(default_factory=dict)
    wishes: tuple[Wish, ...] | None = None  # Unless this is None, more may follow while the program runs.
    hash_seed: int = 1
    files: Mapping[str, bytes] = field(default_factory=dict)  # Laid beside the script.
    withheld: frozenset[str] = frozenset()  # Files of the submission, beside the script, that it does not get.
    redirects: Mapping[str, str] = field(default_factory=dict)  # A name that it opens, and the file it gets.
    arguments: tuple[str, ...] = ()
    columns: int = 80
    watch: bool = True  # Report and steer draws, and report opened files.
    keep_files: bool = False  # Go on in the folder as the last run left it.


@dataclass(slots=True)
class Turn:
    """What the program printed before it next waited or ended, and what was typed in reply."""

    raw: str  # With colour codes.
    text: str  # As a person reads it.
    origins: tuple[tuple[int, Place | None], ...] = ()  # Where in `text` each line of code starts printing.
    waits: bool = False
    asked_at: Place | None = None
    bad_byte: int | None = None  # Where in `text` the first byte that is not UTF-8 stands.
    reply: str | None = None

    def printed_at(self, offset: int) -> Place | None:
        return next((place for start, place in reversed(self.origins) if start <= offset), None)


EndKind = Literal["exit", "stopped", "crash", "killed", "busy", "idle", "output", "memory", "files", "processes"]


@dataclass(frozen=True)
class End:
    """How a run ended: by itself (`exit`), because the grader had seen enough (`stopped`), or badly."""

    kind: EndKind
    place: Place | None = None
    error: str = ""
    message: str = ""
    status: int = 0

    @property
    def is_bad(self) -> bool:
        return self.kind not in ("exit", "stopped")

    @property
    def is_runaway(self) -> bool:
        """It ran into a limit, which takes time each time."""
        return self.is_bad and self.kind != "crash"


@dataclass(slots=True)
class Transcript:
    turns: list[Turn] = field(default_factory=list)
    end: End = End("stopped")
    draws: list[Draw] = field(default_factory=list)
    opened: list[Opened] = field(default_factory=list)
    seeded_at: Place | None = None
    granted: dict[int, DrawKey] = field(default_factory=dict)  # Each wish that a draw took, by its number.
    misfits: set[DrawKey] = field(default_factory=set)  # Draws among nearly the outcomes of a wish.
    sleeps: int = 0  # Up to its last wait for input.
    seconds: float = 0.0  # CPU time, plus time spent blocked on anything but input.

    def shown(self) -> str:
        """The run as it looked on the terminal, with what was typed in ‹marks›."""
        parts = [turn.text + ("" if turn.reply is None else f"‹{turn.reply}›\n") for turn in self.turns]
        return "".join(parts).rstrip("\n")
