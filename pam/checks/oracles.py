"""Judge what a program printed or left. Each function is pure, and returns the mismatch if there is one."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from pam.checks import appearance, database, patterns, phrases
from pam.checks.patterns import Found
from pam.checks.phrases import Phrase
from pam.checks.stops import Mismatch
from pam.runner.diagnosis import quoted
from pam.runner.transcript import Place, Transcript, Turn

_LONGEST_SHOWN = 200
_MOST_ROWS_SHOWN = 20


class Sought(NamedTuple):
    """A phrase or a pattern that must appear."""

    search: Callable[[str, int], Iterator[Found]]
    plain: str
    """What it looks like, for finding the line that came nearest."""
    description: str


def sought_phrase(phrase: Phrase, *, exact: bool) -> Sought:
    return Sought(phrases.pattern(phrase, exact=exact).finditer, str(phrase), quoted(str(phrase)))


def sought_pattern(expression: str, *, exact: bool) -> Sought:
    def search(text: str, position: int) -> Iterator[Found]:
        return patterns.search(expression, text, position, exact=exact)

    plain = patterns.described(expression)
    return Sought(search, plain, f"text like {quoted(plain)}")


def last_words(text: str) -> str:
    """The end of what was printed, with its spaces and line breaks as they were."""
    text = text.strip("\n")
    if not text.strip():
        return "nothing"
    return quoted(text if len(text) <= _LONGEST_SHOWN else "..." + text[3 - _LONGEST_SHOWN :])


def last_printed(turn: Turn) -> Place | None:
    """The last line of code that printed something before the prompt."""
    before_prompt = turn.text.rpartition("\n")[0] if turn.waits else turn.text
    return turn.printed_at(len(before_prompt.rstrip()) - 1)


def in_file(name: str, text: str, sought: Sought, position: int) -> Found | Mismatch:
    found = next(sought.search(text, position), None)
    return found or Mismatch("file-content", sought.description, quoted(text), details={"file": name})


def on_terminal(transcript: Transcript, sought: Sought, position: int, colours: Sequence[str]) -> Found | Mismatch:
    """The first place from this position where the last turn shows it, in these colours if any are given."""
    turn = transcript.turns[-1]
    matches = sought.search(turn.text, position)
    first = next(matches, None)
    if first is None:
        return _missing(turn, sought, position)
    return _in_colour(transcript, [first, *matches], colours) if colours else first


def _missing(turn: Turn, sought: Sought, position: int) -> Mismatch:
    if early := next(sought.search(turn.text, 0), None):
        actual = "it came before the text that it should follow"
        return Mismatch("text-out-of-order", sought.description, actual, turn.printed_at(early.start()))
    if near := phrases.nearest(turn.text[position:], sought.plain):
        offset, lines = near
        return Mismatch(
            "text-missing", sought.description, _beside(sought.plain, lines), turn.printed_at(position + offset)
        )
    return Mismatch("text-missing", sought.description, last_words(turn.text), last_printed(turn))


def _beside(wanted: str, printed: str) -> str:
    """What was printed, in quotes. Where it differs only by characters that may look alike, those are spelled out."""
    differing = [seen for due, seen in zip(wanted, printed, strict=False) if due != seen]
    if len(wanted) == len(printed) and differing and not any(map(str.isascii, differing)):
        return quoted("".join(ascii(seen)[1:-1] if seen in differing else seen for seen in printed))
    return quoted(printed)


def _in_colour(transcript: Transcript, matches: list[Found], wanted: Sequence[str]) -> Found | Mismatch:
    *earlier, turn = transcript.turns
    colours = appearance.colours("".join(other.raw for other in earlier), turn.raw)

    def seen(found: Found) -> list[str]:
        span = slice(found.start(), found.end())
        each = [colour for colour, character in zip(colours[span], turn.text[span], strict=False) if character.strip()]
        return each if len(wanted) > 1 else list(dict.fromkeys(each))

    for found in matches:
        if seen(found) == list(wanted):
            return found
    first = matches[0]
    details = {"text": quoted(" ".join(turn.text[first.start() : first.end()].split()), 60)}
    return Mismatch("wrong-colour", ", ".join(wanted), ", ".join(seen(first)), turn.printed_at(first.start()), details)


def unwanted(phrase: Phrase, text: str, *, exact: bool) -> tuple[int, str] | None:
    """Where the phrase stands in the text, and the line that holds it."""
    found = phrases.pattern(phrase, exact=exact).search(text)
    if not found:
        return None
    line_start = text.rfind("\n", 0, found.start()) + 1
    return found.start(), text[line_start:].partition("\n")[0].strip()


def absent_from_terminal(turn: Turn, phrase: Phrase, *, exact: bool) -> Mismatch | None:
    if found := unwanted(phrase, turn.text, exact=exact):
        offset, line = found
        return Mismatch("text-unwanted", f"no {quoted(str(phrase))}", quoted(line), turn.printed_at(offset))
    return None


def absent_from_file(name: str, text: str, phrase: Phrase, *, exact: bool) -> Mismatch | None:
    if found := unwanted(phrase, text, exact=exact):
        return Mismatch("text-in-file", f"no {quoted(str(phrase))}", quoted(found[1]), details={"file": name})
    return None


def layout(turn: Turn, columns: int, *, centred: bool) -> Mismatch | None:
    text = turn.text.rpartition("\n")[0] if turn.waits else turn.text  # The prompt's line is free.
    expected = f"lines that are centred in {columns} columns" if centred else f"lines that fit {columns} columns"
    for line in appearance.placings(text):
        if line.indent + line.width > columns:
            problem = f"is {line.indent + line.width} columns wide"
        elif centred and not line.is_centred(columns):
            problem = f"starts after {line.indent} spaces, not {line.indent_if_centred(columns)}"
        else:
            continue
        return Mismatch("wrong-layout", expected, quoted(line.text), turn.printed_at(line.offset), {"problem": problem})
    return None


def delay(transcript: Transcript, *, wanted: bool) -> Mismatch | None:
    if wanted and not transcript.sleeps:
        return Mismatch("no-delay", "calls to time.sleep()", "no delay")
    if transcript.sleeps and not wanted:
        return Mismatch("wrong-delay", "no delay", "calls to time.sleep()")
    return None


def waiting(turn: Turn, keys: str) -> Mismatch | None:
    if turn.waits:
        return None
    return Mismatch("ended-early", f"it waits for {keys}", f"it ended after {last_words(turn.text)}")


def ended(transcript: Transcript, status: int | None) -> Mismatch | None:
    turn = transcript.turns[-1]
    if turn.waits:
        return Mismatch("no-exit", "the end", f"it waits after {last_words(turn.text)}")
    if status is not None and transcript.end.status != status:
        return Mismatch("exit-status", f"status {status}", f"status {transcript.end.status}")
    return None


def rows(name: str, content: bytes, log: bytes | None, sql: str, wanted: list[tuple[str, ...]]) -> Mismatch | None:
    expected = f"{sql} gives {_table(wanted)}"
    try:
        found = database.query(content, log, sql)
    except (sqlite3.Error, MemoryError, UnicodeError) as error:
        return Mismatch("query-failed", expected, str(error), details={"file": name})
    return None if found == wanted else Mismatch("wrong-rows", expected, _table(found), details={"file": name})


def _table(rows: Sequence[tuple[str, ...]]) -> str:
    return ", ".join(f"({', '.join(row)})" for row in rows[:_MOST_ROWS_SHOWN]) or "no rows"
