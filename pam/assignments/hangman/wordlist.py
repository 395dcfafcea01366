"""Read the instructor's word list, and make a substitute for it."""

import functools
import logging
import re
from collections.abc import Sequence
from pathlib import Path

from pam.assignments.hangman.lexicon import Lexicon
from pam.errors import UsageError
from pam.files import read_text

FILE_NAME = "word_list.txt"
MAX_WORDS = 100_000
MAX_LETTERS = 50
_MAX_BYTES = 4 * 2**20
_VOWELS, _CONSONANTS = "aeiou", "bcdfghjklmnpqrstvwxyz"


class WordList:
    """Words as a program gets them and as PAM searches them. One is made for a whole class."""

    def __init__(self, words: Sequence[str], also_possible: Sequence[str] = ()) -> None:
        self.words = words
        self.files = {FILE_NAME: as_file(words)}  # What is laid beside the script.
        self.lexicon = Lexicon((*words, *also_possible))
        self.letters_in_all = sum(map(len, words))
        self._listed = frozenset(words)

    def __contains__(self, word: object) -> bool:
        return word in self._listed

    @functools.cached_property
    def substitute(self) -> "WordList":
        """Another list of as many words. Its lexicon has this list's words too, which a pasted copy would play."""
        return WordList(substitute(self.words), also_possible=self.words)


def load(path: Path) -> tuple[str, ...]:
    text = read_text(path, "word list", _MAX_BYTES)
    lines: dict[str, int] = {}
    for number, line in enumerate(text.split("\n"), 1):
        word = line.replace("\u200b", "").replace("\ufeff", "").strip().lower()
        if not word:
            continue
        if not re.fullmatch(f"[a-z]{{1,{MAX_LETTERS}}}", word):
            raise UsageError(
                f"{path}, line {number}: {line.strip()[:60]!r} cannot be played. "
                f"Each line must be one word of at most {MAX_LETTERS} letters from a to z."
            )
        if word in lines:
            raise UsageError(f"{path}, line {number}: {word!r} is already on line {lines[word]}. Remove one of them.")
        lines[word] = number
    if not 0 < len(lines) <= MAX_WORDS:
        raise UsageError(
            f"The word list {path} has {len(lines):,} words. It needs from 1 to {MAX_WORDS:,}, one a line."
        )
    if not text.endswith("\n"):
        logging.getLogger("pam").warning(
            "%s has no newline after its last word. PAM adds one, so students who test against your file "
            "may see other behaviour. Add the newline.",
            path,
        )
    return tuple(lines)


def as_file(words: Sequence[str]) -> bytes:
    return "".join(word + "\n" for word in words).encode()


def substitute(words: Sequence[str]) -> tuple[str, ...]:
    """As many words, of the same shapes, none of them in the list."""
    shift = str.maketrans(_VOWELS + _CONSONANTS, _VOWELS[1:] + _VOWELS[0] + _CONSONANTS[1:] + _CONSONANTS[0])
    taken, others = set(words), []
    for word in words:
        other = word.translate(shift)
        while other in taken:
            other += "s"
        taken.add(other)
        others.append(other)
    return tuple(others)
