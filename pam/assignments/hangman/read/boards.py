"""Find the board in what a program prints, even where it is spaced, dashed or surrounded by decoration."""

import functools
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from pam.assignments.hangman.play.solver import HIDDEN, Lexicon

_MASKS = "*_-.?#•·■□▢⬜◯○●∗＊✱★—–~+=❓⭐"
_GAP = re.compile(r"""[ \t,'"|\]\[]{1,5}""")
_LONGEST_TEXT = 6000  # Only the end of a turn's text is searched.
_MOST_CELLS, _MOST_LOOKALIKES = 2000, 100


class Board(NamedTuple):
    cells: str  # In lower case, with * for a hidden letter.
    mask: str  # What the program printed for a hidden letter.
    layout: Literal["plain", "spaced", "lines"]
    start: int
    end: int

    @property
    def letters(self) -> set[str]:
        return set(self.cells) - {HIDDEN}


def _board(pieces: Sequence[re.Match[str]], mask: str, layout: Literal["plain", "spaced", "lines"]) -> Board:
    cells = "".join(piece[0].strip() for piece in pieces).replace(mask, HIDDEN).lower()
    return Board(cells, mask, layout, pieces[0].start(), pieces[-1].end())


def _chains(text: str, pieces: list[re.Match[str]], mask: str, guessed: str) -> Iterator[Board]:
    """Runs of single cells with gaps or line breaks between them."""

    def is_cell(piece: str) -> bool:
        return len(piece) == 1 or piece.count(mask) == 1 or set(piece.lower()) <= set(guessed)

    def link(index: int) -> Literal["spaced", "lines"] | None:
        before, after = pieces[index], pieces[index + 1]
        gap = text[before.end() : after.start()]
        if not is_cell(before[0]) or not is_cell(after[0]):
            return None
        if _GAP.fullmatch(gap):
            return "spaced"
        return "lines" if gap.strip(" ") == "\n" and len(before[0]) == len(after[0]) <= len(mask) else None

    for layout, links in groupby(range(len(pieces) - 1), link):
        indexes = list(links)
        chain = pieces[indexes[0] : indexes[-1] + 2]
        # Words at either end may be a label that happens to use only guessed letters.
        cells = [number for number, piece in enumerate(chain) if len(piece[0]) == 1 or mask in piece[0]] or [0]
        for part in (chain[start:end] for start in {0, cells[0]} for end in {cells[-1] + 1, len(chain)}):
            if layout and len(part) > 1 and HIDDEN in (board := _board(part, mask, layout)).cells:
                yield board


@functools.lru_cache(maxsize=256)
def _lookalikes(text: str, guessed: str) -> tuple[Board, ...]:
    found: list[Board] = []
    start = max(0, len(text) - _LONGEST_TEXT)
    for mask in [mask for mask in _MASKS if mask in text]:
        pieces = list(re.compile(f"[A-Za-z{re.escape(mask)}]+").finditer(text, start))
        found += [_board([piece], mask, "plain") for piece in pieces if mask in piece[0]]
        found += _chains(text, pieces, mask, guessed)
        if mask == "_" and "__ " in text:
            found += _chains(text, pieces, "__", guessed)
    # Punctuation such as "Hello." or "well-known" is no board: a board is mostly hidden, or holds guessed letters.
    found = [b for b in found if len(b.cells) <= _MOST_CELLS and (b.mask in "*_" or b.letters <= set(guessed))]
    if len(found) > _MOST_LOOKALIKES:  # A large picture. Keep what is most like a board.
        likeliest = set(sorted(found, key=lambda b: (bool(b.letters), len(b.cells) > 1, b.end))[-_MOST_LOOKALIKES:])
        found = [board for board in found if board in likeliest]
    return tuple(found)


def looks_like_one(text: str) -> bool:
    return any(board.cells.count(HIDDEN) > 1 and board.mask in "*_-" for board in _lookalikes(text, ""))


def _trimmed(board: Board, length: int) -> Board | None:
    """The board at this length, less a label that touches it."""
    extra = len(board.cells) - length
    if extra < 0 or HIDDEN in board.cells[:extra]:
        return None
    return board._replace(cells=board.cells[extra:], start=board.start + extra) if extra else board


def _lengths(board: Board, guessed: str) -> set[int]:
    label = board.cells.partition(HIDDEN)[0]
    if set(label) <= set(guessed):
        return {len(board.cells)}
    return {len(board.cells) - len(label)} | ({len(board.cells)} if len(label) == 1 else set())


def _completed(text: str, last: Board, last_text: str, since: str) -> Board | None:
    """A board with nothing hidden looks like any other word, so it must stand where the last one stood."""
    gap = {"plain": "", "spaced": f"(?:{_GAP.pattern})?", "lines": r"\s+"}[last.layout]
    cells = gap.join(f"[{since}{''.join(last.letters)}]" if cell == HIDDEN else cell for cell in last.cells)
    before, after = last_text[: last.start][-1:], last_text[last.end :][:1]
    opening = re.escape(before) if before.strip() else r"(?<!\S)" if before == " " else "^"
    closing = re.escape(after) if after.strip() else r"(?!\S)"
    matches = list(re.finditer(f"{opening}((?a:{cells})){closing}", text, re.IGNORECASE | re.MULTILINE))
    if not matches:
        return None
    found = matches[-1]
    return last._replace(cells=re.sub("[^a-z]", "", found[1].lower()), start=found.start(1), end=found.end(1))


def _follows_from(board: Board, last: Board | None, since: str) -> bool:
    """Whether it is the last board with only the guesses since then filled in."""
    earlier = last.cells if last else HIDDEN * len(board.cells)
    return all(now == was or (was == HIDDEN and now in since) for now, was in zip(board.cells, earlier, strict=False))


def starts_afresh(text: str, last: Board, last_text: str, guesses: str) -> bool:
    """Whether the text ends with a new, blank board in place of the last one."""
    standing = {b.cells for b in _lookalikes(last_text, guesses[:-1]) if b.end != last.end and b.layout == last.layout}
    drawn = [b for b in _lookalikes(text, guesses) if (b.mask, b.layout) == (last.mask, last.layout)]
    newest = next((board for board in reversed(drawn) if board.cells not in standing), None)
    if newest is None or newest.letters:
        return False
    return bool(last.letters) or len(newest.cells) != len(last.cells)


def follow(texts: Sequence[str], guesses: str, lexicon: Lexicon, length: int | None = None) -> list[Board | None]:
    """The board in each turn's text. Of all that looks like one, it is what fills in as letters are guessed."""
    turns = [_lookalikes(text, guesses[:number]) for number, text in enumerate(texts)]
    styles = {
        (board.mask, board.layout, size)
        for number, boards in enumerate(turns)
        for board in boards
        for size in _lengths(board, guesses[:number])
        if length in (None, size)
    }

    def track(style: tuple[str, str, int]) -> list[Board | None]:
        found: list[Board | None] = []
        last, seen_at = None, 0
        for number, boards in enumerate(turns):
            same = filter(
                None, (_trimmed(board, style[2]) for board in boards if (board.mask, board.layout) == style[:2])
            )
            ranked = [(_follows_from(b, last, guesses[seen_at:number]), len(b.letters), b.end, b) for b in same]
            follows, _, _, board = max(ranked, default=(False, 0, 0, None))
            # A word and its full stop pass for a board of dots, so such a board must also make sense.
            found.append(board if follows or style[0] in "*__" or (board and board.cells.count(HIDDEN) > 1) else None)
            last, seen_at = (found[-1], number) if found[-1] else (last, seen_at)
        return found

    def merit(boards: list[Board | None]) -> tuple[int, ...]:
        seen = [board for board in boards if board]
        honest = {
            board.cells for number, board in enumerate(boards) if board and board.letters <= set(guesses[:number])
        }
        last, steady = seen[-1], 2 * len(seen) > len(boards)
        fills_in = len({board.cells for board in seen}) > 1 and (steady or last.mask == HIDDEN)
        fits = lexicon.fitting(last.cells, strictly=False).size > 0
        shows_letters = any(cells.strip(HIDDEN) for cells in honest) and last.mask in "*_" and len(last.cells) > 1
        return (
            fills_in and fits and steady, fills_in and steady, shows_letters and fits, fills_in,
            last.mask == HIDDEN and fits, len(honest), fits and len(last.cells) > 1,
            len(seen), last.end, len(last.cells),
        )  # fmt: skip

    best = max(map(track, sorted(styles)), key=merit, default=None)
    model = next((board for board in best or () if board), None)
    if best is None or model is None or not _is_credible(best, model, lexicon):
        return [None] * len(texts)
    last, seen_at = None, 0
    for number, boards in enumerate(turns):
        board = best[number] or _stand_in(boards, model, guesses[:number])
        if board is None and last:
            board = _completed(texts[number], last, texts[seen_at], guesses[seen_at:number])
        best[number] = board
        last, seen_at = (board, number) if board else (last, seen_at)
    return best


def _is_credible(boards: list[Board | None], model: Board, lexicon: Lexicon) -> bool:
    """A line that never changes is a board only if it is drawn the usual ways and could be a word."""
    changes = len({board.cells for board in boards if board}) > 1
    usual = model.mask in "*__" or (model.mask in "-?•" and lexicon.fitting(model.cells).size > 0)
    return changes or (usual and (len(model.cells) > 1 or model.mask == HIDDEN))


def _stand_in(boards: Sequence[Board], model: Board, guessed: str) -> Board | None:
    """A board that is drawn another way in this turn, or has another length."""
    for board in reversed(boards):
        if board.mask not in "*__-":
            continue
        telling = bool(board.letters) and board.letters <= set(guessed)
        if len(board.cells) == len(model.cells) and (telling or not guessed):
            return board
        if telling and (board.mask, board.layout) == (model.mask, model.layout) and board.mask in "*_":
            return board
    return None
