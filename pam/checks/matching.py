"""Look for text, colours and layout in what a program printed."""

import colorsys
import difflib
import re
from collections.abc import Iterator

from pam.runner.screen import readable

_NAMES = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
_STYLE = re.compile(r"\x1b\[([0-9;]{0,60})m")
UNCOLOURED = "no colour"


def literal(text: str, *, exact: bool) -> re.Pattern[str]:
    """Text as whole words and whole numbers: "has 1" is not in "has 16", nor "correct" in "incorrect"."""
    body = re.escape(text)
    if not exact:
        tokens = re.findall(r"\w+|\S", text)
        body = re.escape(tokens[0]) if tokens else ""
        for before, token in zip(tokens, tokens[1:], strict=False):
            body += (r"\s+" if before[-1].isdigit() and token[0].isdigit() else r"\s*") + re.escape(token)
    first, last = text.strip()[:1], (text if exact else text.strip())[-1:]
    head = r"(?<!\d)(?<!\s-)(?<!\d\.)" if first.isdigit() else r"(?<![^\W\d_])" * first.isalpha()
    tail = r"(?!\d)" if last.isdigit() else r"(?![^\W\d_])" * last.isalpha()
    tail += r"(?!\.\d|,\d{3}(?!\d))" * bool(re.search(r"(?<!\w)\d+\s*$", text))
    return re.compile(head + body + tail, 0 if exact else re.IGNORECASE)


def pattern(expression: str, *, exact: bool) -> re.Pattern[str]:
    """Unless exact, a space in the expression stands for any white space."""
    if not exact:
        expression = re.sub(r"\\.|\[(?:\\.|[^\]\\])*\]| +[*+?]?", _loosened, expression)
    return re.compile(expression, re.MULTILINE | (0 if exact else re.IGNORECASE))


def _loosened(part: re.Match[str]) -> str:
    if not part[0].startswith(" "):
        return part[0]
    return r"\s*" if part[0][-1] in "*?" else r"(?:\s+)"


def lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, and where its first visible character stands."""
    for line in re.finditer(r"^([^\S\n]*)\S.*", text, re.MULTILINE):
        yield line.end(1), line[0]


def nearest_line(text: str, wanted: str) -> tuple[int, str] | None:
    """The line most like what was wanted, if any is much like it."""

    def likeness(entry: tuple[int, str]) -> float:
        return difflib.SequenceMatcher(None, wanted.lower()[:200], entry[1].strip().lower()[:200]).ratio()

    best = max(list(lines(text))[-300:], key=likeness, default=None)
    return best if best and likeness(best) >= 0.55 else None


def colours(earlier: str, raw: str) -> list[str]:
    """The colour of each character of `raw`'s text. A colour lasts, so `earlier` output counts too."""
    colour = UNCOLOURED
    for codes in _STYLE.findall(earlier):
        colour = _restyled(colour, codes)
    found: list[str] = []
    for number, part in enumerate(_STYLE.split(raw)):
        if number % 2:
            colour = _restyled(colour, part)
        else:
            found += [colour] * len(readable(part))
    return found


def _restyled(colour: str, codes: str) -> str:
    numbers = iter([int(code or 0) for code in codes.split(";")])
    for code in numbers:
        if code in (0, 39):
            colour = UNCOLOURED
        elif 30 <= code <= 37 or 90 <= code <= 97:
            colour = "grey" if code == 90 else _NAMES[code % 10]
        elif code in (38, 48):
            wide = next(numbers, 0) == 2
            mixed = _by_hue([next(numbers, 0) / 255 for _ in range(3)]) if wide else _from_palette(next(numbers, 0))
            colour = mixed if code == 38 else colour
    return colour


def _from_palette(number: int) -> str:
    if number < 16:
        return "grey" if number == 8 else _NAMES[number % 8]
    return "grey" if number > 231 else _by_hue([(number - 16) // step % 6 / 5 for step in (36, 6, 1)])


def _by_hue(parts: list[float]) -> str:
    hue, saturation, value = colorsys.rgb_to_hsv(*parts)
    if saturation < 0.25:
        return "black" if value < 0.15 else "white" if value > 0.85 else "grey"
    return ("red", "yellow", "green", "cyan", "blue", "magenta")[round(hue * 6) % 6]


def misplaced_line(text: str, columns: int, *, centred: bool) -> tuple[int, str, str] | None:
    """The first line that is too wide or off centre: where it stands, the line, and what is wrong."""
    for offset, line in lines(text):
        width, length = len(line.rstrip()), len(line.strip())
        if width > columns:
            return offset, line, f"is {width} columns wide"
        if centred and abs((width - length) - (columns - length) // 2) > 1:
            return offset, line, f"starts after {width - length} spaces, not {(columns - length) // 2}"
    return None
