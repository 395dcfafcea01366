"""What a settings file can hold: the hangman settings, or a test plan for another game."""

from dataclasses import MISSING, dataclass, field
from typing import Any, Literal

Colour = Literal["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white", "grey"]


def setting(default: Any, description: str, **checks: Any) -> Any:
    """`checks` are JSON Schema's `minimum`, `maximum` and `pattern`, and `means`, which puts the pattern in words."""
    metadata = {"description": description, **checks}
    if callable(default):
        return field(default_factory=default, metadata=metadata)
    return field(default=default, metadata=metadata)


_ONE_LINE = {"pattern": r"^[^\r\n]*\S[^\r\n]*$", "means": "one line of text"}
_FILE_NAME = {"pattern": r"^[\w-][\w .-]*(/[\w-][\w .-]*)*$", "means": "a file name inside the program's folder"}


@dataclass(frozen=True, kw_only=True)
class Limits:
    seconds: float = setting(2.0, "Seconds of CPU, or of being stuck, between two inputs.", minimum=0.2, maximum=60)
    turns: int = setting(200, "Inputs that one hangman game may ask for.", minimum=30, maximum=10000)
    output_kb: int = setting(128, "Kilobytes printed between two inputs.", minimum=4, maximum=4096)
    memory_mb: int = setting(256, "Megabytes of memory.", minimum=32, maximum=16384)
    file_mb: int = setting(16, "Megabytes written to files.", minimum=1, maximum=1024)
    processes: int = setting(16, "Processes at one time.", minimum=1, maximum=200)
    audit_seconds: float = setting(40.0, "CPU seconds for the draw audit's games in all.", minimum=1, maximum=3600)


@dataclass(frozen=True, kw_only=True)
class Common:
    limits: Limits = setting(Limits, "Limits on each run of the program.")
    packages: tuple[str, ...] = setting(
        (), "Packages that students may import, as pip names them.",
        pattern=r"^[A-Za-z0-9][\w.\[\],<>=!~* -]*$", means="a package name, such as colorama or colorama==0.4.6",
    )  # fmt: skip
    scoring: Literal["per-rule", "all-or-nothing"] = setting("per-rule", "With all-or-nothing, only a pass scores.")


@dataclass(frozen=True, kw_only=True)
class Points:
    runs: int = setting(10, "Runs without crashing or hanging", minimum=0, maximum=1000)
    prompt: int = setting(10, "Asks with the exact prompt", minimum=0, maximum=1000)
    pauses: int = setting(10, "Waits only for guesses", minimum=0, maximum=1000)
    board: int = setting(10, "Shows the board before each prompt", minimum=0, maximum=1000)
    reveal: int = setting(15, "Reveals correct letters", minimum=0, maximum=1000)
    lives: int = setting(10, "Ends on the last wrong guess", minimum=0, maximum=1000)
    ending: int = setting(10, "Prints the right ending", minimum=0, maximum=1000)
    words: int = setting(15, "Takes its words from word_list.txt", minimum=0, maximum=1000)
    uniform: int = setting(10, "Gives every word the same chance", minimum=0, maximum=1000)


@dataclass(frozen=True, kw_only=True)
class Settings(Common):
    points: Points = setting(Points, "Points for each rule.")
    games: int = setting(20, "Games in the battery.", minimum=1, maximum=200)
    lives: int = setting(7, "The wrong guess that ends the game.", minimum=1, maximum=15)
    prompt: str = setting(
        "Please enter your next guess: ", "The exact prompt. Quote it to keep a space at its end.",
        pattern=r"^[^\r\n*]*[^\s*][^\r\n*]*$", means="one line of text without a *",
    )  # fmt: skip
    win_message: str = setting("congratulations you win", "Printed after a win, in any case.", **_ONE_LINE)
    lose_message: str = setting("you lose", "Printed after a loss, in any case.", **_ONE_LINE)
    tolerate: tuple[str, ...] = setting((), "Finding codes to demote to warnings.")
    word_list: str | None = setting(None, "The word list, relative to the settings file. PAM's own by default.")


@dataclass(frozen=True, kw_only=True)
class Step:
    """Its keys take effect in the order in which they are written."""

    type: str | None = setting(None, "Type this line.", pattern=r"^[^\x00-\x1f]{0,1000}$", means="one line of text")
    press: Literal["ctrl-c"] | None = setting(None, "Press this key.")
    expect: tuple[str, ...] = setting((), "Text that must appear, or several texts in order.")
    match: str | None = setting(None, "A regular expression that must appear. Named groups are captured.")
    absent: tuple[str, ...] = setting((), "Text that must not have appeared since the last input.")
    exact: bool = setting(False, "Make case and spacing count in this step.")
    colour: tuple[Colour, ...] = setting((), "The colour of the text that this step finds, or one for each character.")
    layout: Literal["fits", "centred"] | None = setting(None, "How the lines since the last input sit on the terminal.")
    delay: bool | None = setting(None, "Whether the program has slept so far.")
    exit: str | None = setting(
        None, "The program must end: `true`, or the exit status.", pattern=r"^(true|\d{1,3})$", means="true or a number"
    )
    roll: tuple[int, ...] = setting((), "The next six-sided dice come up like this.", minimum=1, maximum=6)
    pick: dict[str, str] = setting(dict, "A starting file, and the line of it that the next random pick gets.")
    file: str | None = setting(None, "Check this file instead of the terminal.", **_FILE_NAME)
    query: str | None = setting(None, "An SQLite query on `file`.")
    rows: tuple[tuple[str, ...], ...] | None = setting(None, "The rows that `query` must return.")
    restart: bool = setting(False, "Run the program again in the same folder.")
    use: str | None = setting(None, "Do the steps of this opening.")
    repeat: int | None = setting(None, "Do `steps` this many times.", minimum=1, maximum=1000)
    steps: tuple["Step", ...] = setting((), "The steps to repeat.")
    lines: dict[str, int] = field(default_factory=dict, compare=False, repr=False)  # Of each key, in written order.


@dataclass(frozen=True, kw_only=True)
class Scenario:
    title: str = setting(MISSING, "What is tested, as students will read it.", **_ONE_LINE)
    points: int = setting(1, "Points for passing every step.", minimum=0, maximum=1000)
    hint: str | None = setting(None, "Advice shown when it fails.")
    arguments: tuple[str, ...] = setting((), "Command-line arguments.")
    columns: int = setting(80, "The terminal's width.", minimum=10, maximum=1000)
    files: dict[str, str] = setting(dict, "Starting files, besides the plan's.", keys=_FILE_NAME)
    steps: tuple[Step, ...] = setting(MISSING, "What to type and what to expect.")
    lines: dict[str, int] = field(default_factory=dict, compare=False, repr=False)


@dataclass(frozen=True, kw_only=True)
class Plan(Common):
    title: str = setting("Assignment", "The assignment's name.", **_ONE_LINE)
    script: str | None = setting(None, "The file name that students were told to use.", **_FILE_NAME)
    brief: str | None = setting(None, "A Markdown file, relative to the plan, that `pam init` gives to students.")
    files: dict[str, str] = setting(dict, "Starting files for every scenario: name and content.", keys=_FILE_NAME)
    openings: dict[str, tuple[Step, ...]] = setting(dict, "Named steps that scenarios share.")
    scenarios: tuple[Scenario, ...] = setting(MISSING, "The tests.")
