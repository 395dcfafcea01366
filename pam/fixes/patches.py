"""Compare two versions of a file: as a patch for `git apply`, and line by line."""

import difflib
import re

MOST_LINES = 10  # Each way.


def _lines(data: bytes) -> list[bytes]:
    return re.findall(rb"[^\n]*\n|[^\n]+", data)


def unified(name: str, before: bytes, after: bytes) -> str | None:
    """None where the change is too large, or cannot be written as text."""
    if b"\r" in before.replace(b"\r\n", b"") or not name.isprintable() or re.search(r'["\\]', name):
        return None
    ending = "\t" if " " in name else ""  # That is how git marks the end of a name with a space.
    old, new = (f"{side}/{name}{ending}".encode() for side in "ab")
    for context in (3, 1):  # Less context may keep a line in another encoding out of the patch.
        lines = list(difflib.diff_bytes(difflib.unified_diff, _lines(before), _lines(after), old, new, n=context))
        if any(sum(line.startswith(sign) for line in lines[2:]) > MOST_LINES for sign in (b"+", b"-")):
            return None
        whole = [line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n" for line in lines]
        try:
            return b"".join(whole).decode()
        except UnicodeDecodeError:
            continue
    return None


def line_map(before: bytes, after: bytes) -> dict[int, int]:
    """For each line of `before`, the line of `after` that it became or that took its place."""
    moved = {}
    matcher = difflib.SequenceMatcher(None, _lines(before), _lines(after), autojunk=False)
    for _, start, end, new_start, new_end in matcher.get_opcodes():
        for index in range(start, end):
            moved[index + 1] = max(1, min(new_start + index - start + 1, max(new_end, new_start + 1)))
    return moved
