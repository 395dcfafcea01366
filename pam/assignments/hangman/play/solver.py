"""Which words are still possible, and which letter to try next."""

import functools
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

VOWELS = "aeiouy"
BY_FREQUENCY = "etaoinsrhldcumfpgwybvkxjqz"
HIDDEN = "*"


def masked(word: str, guessed: Collection[str]) -> str:
    return "".join([letter if letter in guessed else HIDDEN for letter in word])


class _Shelf:
    """The words of one length. A set of them is an integer with one bit for each."""

    def __init__(self, words: list[str]) -> None:
        self.words = words
        self.at: dict[tuple[int, str], int] = defaultdict(int)
        self.anywhere = dict.fromkeys(BY_FREQUENCY, 0)
        for number, word in enumerate(words):
            for key in enumerate(word):
                self.at[key] |= 1 << number
        for (_, letter), members in self.at.items():
            self.anywhere[letter] |= members


class Candidates(NamedTuple):
    shelf: _Shelf
    members: int

    @property
    def size(self) -> int:
        return self.members.bit_count()

    def having(self, letter: str) -> int:
        return (self.members & self.shelf.anywhere[letter]).bit_count()

    def words(self, most: int) -> list[str]:
        found: list[str] = []
        members = self.members
        while members and len(found) < most:
            lowest = members & -members
            found.append(self.shelf.words[lowest.bit_length() - 1])
            members ^= lowest
        return found


class Lexicon:
    def __init__(self, words: Sequence[str]) -> None:
        self.words = words
        self._known = frozenset(words)
        by_length = defaultdict(list)
        for word in words:
            by_length[len(word)].append(word)
        self._shelves = {length: _Shelf(group) for length, group in by_length.items()}
        self._nothing = Candidates(_Shelf([]), 0)

    def __contains__(self, word: object) -> bool:
        return word in self._known

    def fitting(self, board: str | None, tried: Iterable[str] = (), *, strictly: bool = True) -> Candidates:
        """The words that could lie behind a board. Strictly, a letter that shows is hidden nowhere else."""
        shelf = self._shelves.get(len(board or ""))
        if board is None or shelf is None:
            return self._nothing
        members = (1 << len(shelf.words)) - 1
        shown = set(board) - {HIDDEN}
        for place, cell in enumerate(board):
            if cell != HIDDEN:
                members &= shelf.at.get((place, cell), 0)
            elif strictly and members:
                for letter in shown:
                    members &= ~shelf.at.get((place, letter), 0)
        for letter in tried:
            if letter not in shown:
                members &= ~shelf.anywhere.get(letter, 0)
        return Candidates(shelf, members)


def next_guess(lexicon: Lexicon, board: str | None, tried: Collection[str], guessed: Collection[str]) -> str | None:
    """Vowels until a letter shows, then the most frequent letter among the words still possible."""
    if not (board or "").strip(HIDDEN) and (vowel := next((v for v in VOWELS if v not in guessed), None)):
        return vowel
    return likeliest_letter(lexicon.fitting(board, tried), guessed)


def likeliest_letter(candidates: Candidates, guessed: Collection[str]) -> str | None:
    return next((letter for letter in _ranked(candidates) if letter not in guessed), None)


@functools.lru_cache(maxsize=4096)
def _ranked(candidates: Candidates) -> list[str]:
    return sorted(BY_FREQUENCY, key=lambda letter: -candidates.having(letter))


def telling_guess(candidates: Candidates, guessed: Collection[str]) -> str | None:
    """The letter that leaves the fewest words, for a game that is played only to learn its word."""
    shelf, members, total = candidates.shelf, candidates.members, candidates.size
    places = range(len(shelf.words[0])) if 1 < total <= 200 else ()

    def worth(letter: str) -> tuple[int, int]:
        hits = members & shelf.anywhere[letter]
        groups = [hits]
        for place in places if hits.bit_count() > 1 else ():
            if here := shelf.at.get((place, letter), 0) & hits:
                groups = [part for group in groups for part in (group & here, group & ~here) if part]
        misses = total - hits.bit_count()
        return -sum(group.bit_count() ** 2 for group in groups) - misses * (misses + 1), hits.bit_count()

    return max((letter for letter in BY_FREQUENCY if letter not in guessed), key=worth, default=None)


@functools.lru_cache(maxsize=4)
def win_rate(lexicon: Lexicon, lives: int) -> float:
    """How often the solver beats a correct program: over every word, or over 2,000 spread through a longer list."""
    words = lexicon.words[:: -(-len(lexicon.words) // 2000)]
    wins = 0
    for word in words:
        guessed = ""
        while HIDDEN in (board := masked(word, guessed)) and sum(letter not in word for letter in guessed) < lives:
            guessed += next_guess(lexicon, board, guessed, guessed) or ""
        wins += HIDDEN not in board
    return wins / len(words)
