"""Put a run that ended badly into words that a beginner can act on."""

import posixpath
import re
from typing import Any

from pam.results import Finding
from pam.runner.transcript import End, Place, Program, Transcript
from pam.settings import Limits

_STUCK = "Look at the loop here. What should make it stop, and does that ever change inside the loop?"
_LIMITS = {
    "busy": ("endless-loop", "Your program keeps running here and never asks for input or ends.", _STUCK),
    "idle": (
        "stuck", "Your program stops here, waiting for something that never happens.",
        "Use input() to wait for the player, and remove any other waiting.",
    ),
    "output": ("endless-output", "Your program keeps printing and never stops to ask for input.", _STUCK),
    "memory": (
        "memory-limit", "Your program used more than {limits.memory_mb} MB of memory.",
        "Look for a list or text that grows in a loop that never ends.",
    ),
    "files": (
        "file-limit", "Your program wrote more than {limits.file_mb} MB, or over a thousand files.",
        "Look for a loop that keeps writing and never ends.",
    ),
    "processes": (
        "process-limit", "Your program started too many other processes or threads.",
        "A game needs none. Remove the code that starts them.",
    ),
    "killed": (
        "killed", "Your program was stopped by the system ({end.message}).",
        "End the game by letting the code reach its last line, or with exit().",
    ),
}  # fmt: skip
_CRASH_FIXES = {
    "NameError": "Check the spelling of that name, and that it is given a value before this line runs.",
    "UnboundLocalError": "This function changes a variable made outside it. Pass the value in and return the new one.",
    "IndexError": "Positions start at 0, so the last one is len(...) - 1. Check how large the position can get.",
    "TypeError": "Check the kinds of value on this line. To join text and a number, use str(number) or an f-string.",
    "ValueError": "Check what value reaches this line. Test it before you convert it or search for it.",
    "KeyError": "Check that the key is in the dictionary before you use it.",
    "AttributeError": "Check the spelling after the dot, and what kind of value stands before it.",
    "ZeroDivisionError": "Check whether the number that you divide by can be 0.",
    "RecursionError": "A function keeps calling itself. Give it a case in which it stops, or use a loop.",
    "FileNotFoundError": "Open files by their plain name, with no folder, and check the spelling.",
    "PermissionError": "Use only the files in your program's own folder, and no network.",
    "KeyboardInterrupt": "Catch KeyboardInterrupt with try and except.",
}
_SYNTAX_ERRORS = ("SyntaxError", "IndentationError", "TabError")
CODES = (
    "crash", "syntax-error", "file-encoding", "missing-module", "not-text", *(code for code, _, _ in _LIMITS.values())
)  # fmt: skip


def at(place: Place | None) -> dict[str, Any]:
    """The fields that put a finding on a line."""
    return {"file": place.file, "line": place.line} if place else {}


def cannot_start(end: End) -> bool:
    return end.error in (*_SYNTAX_ERRORS, "ImportError", "ModuleNotFoundError")


def _undecodable_line(source: bytes) -> int | None:
    import io
    import tokenize

    if b"\0" in source:
        return 1
    try:
        try:
            encoding = tokenize.detect_encoding(io.BytesIO(source).readline)[0]
        except SyntaxError:
            return 1
        source.decode(encoding)
    except UnicodeDecodeError as error:
        return source.count(b"\n", 0, error.start) + 1
    except (LookupError, UnicodeError):
        return 1
    return None


def _crash(end: End, program: Program) -> tuple[str, str, str, Place | None]:
    file = end.place.file if end.place else program.script
    if (end.error in _SYNTAX_ERRORS or not end.place) and (line := _undecodable_line(program.files[file])):
        fix = "In your editor choose File, Save As, and pick the encoding UTF-8. Then save and push it again."
        return "file-encoding", "Python cannot read this file, as it is not saved as UTF-8.", fix, Place(file, line)
    if end.error in _SYNTAX_ERRORS:
        fix = "Check this line and the one above for a missing bracket, quote or colon, and check the indentation."
        return "syntax-error", "Python cannot understand this line, so your program does not start.", fix, end.place
    if end.error == "ModuleNotFoundError":
        fix = "Use only the standard library and the packages that your course allows. If the file is yours, push it."
        return "missing-module", "Your program imports something that is not installed here.", fix, end.place
    fix = _CRASH_FIXES.get(end.error, "Read the last line of the error, and check the values that this line uses.")
    if (module := re.search(r"module '(\w+)'", end.message)) and any(
        posixpath.basename(name) == f"{module[1]}.py" for name in program.files
    ):
        fix += f" If you meant Python's own {module[1]} module, rename your file {module[1]}.py: it hides that module."
    return "crash", "Your program crashes on this line.", fix, end.place


def diagnose(transcript: Transcript, rule: str, program: Program, limits: Limits) -> list[Finding]:
    """Findings for a crash, a broken limit, or output that is not text."""
    findings, end = [], transcript.end
    if end.kind == "crash":
        code, message, fix, place = _crash(end, program)
        actual = f"{end.error}: {end.message}" if end.message else end.error
        findings.append(Finding(
            rule=rule, code=code, message=message, fix=fix, expected="no error", actual=actual,
            near_miss=code in ("missing-module", "file-encoding"), **at(place),
        ))  # fmt: skip
    elif end.is_bad:
        code, message, fix = _LIMITS[end.kind]
        findings.append(Finding(
            rule=rule, code=code, message=message.format(limits=limits, end=end), fix=fix,
            expected="the next prompt, or the end of the program", actual="it had to be stopped", **at(end.place),
        ))  # fmt: skip
    for turn in transcript.turns:
        if turn.bad_byte is not None:
            findings.append(Finding(
                rule=rule, code="not-text", message="Your program prints bytes that are not text.",
                fix="Show text with print(), not by writing bytes.", expected="text in UTF-8",
                actual="a byte that is no character, shown as \ufffd", **at(turn.printed_at(turn.bad_byte)),
            ))  # fmt: skip
            break
    return findings


def quoted(text: str, most: int = 200) -> str:
    """Text in quotes, with anything invisible spelled out."""
    cut = text if len(text) <= most else text[:most] + "..."
    if cut.isprintable():
        return f'"{cut}"'
    return '"' + "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in cut) + '"'
