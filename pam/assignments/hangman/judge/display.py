"""The referee's checks on what each turn looks like: the prompt, other questions and the board's form."""

import re
from collections.abc import Iterator

from pam.assignments.hangman.play.solver import HIDDEN
from pam.assignments.hangman.read import questions
from pam.assignments.hangman.read.boards import Board
from pam.assignments.hangman.read.reading import Reading, Stretch
from pam.assignments.hangman.wording import say
from pam.results import Finding
from pam.runner.diagnosis import quoted


def check(reading: Reading) -> Iterator[Finding]:
    for turn, stage in reading.pauses:
        asked = questions.last_line(turn.text)[1] if turn.text.rpartition("\n")[2].strip() else ""
        actual = f"it asks {quoted(asked)}" if asked else "it waits for input"
        yield say(f"pause-{stage}", turn.asked_at, "waiting only for guesses", actual)
    if reading.restart and not any(stage == "after" for _, stage in reading.pauses):
        yield say("starts-again", reading.restart.asked_at, "the program ends", "it asks for a guess in a new game")
    prompt = reading.settings.prompt
    always_there = all(prompt in ask.turns[-1].text for ask in reading.asks)
    for number, (ask, board) in enumerate(zip(reading.asks, reading.boards, strict=True)):
        start = ask.text.rfind(prompt, ask.last_turn_at)
        # Where other turns lack the prompt, one that is not at the end is a banner.
        if start >= 0 and (always_there or not ask.text[start + len(prompt) :].strip()):
            yield from _check_around_prompt(ask, board, start, prompt)
        else:
            start, finding = _other_prompt(ask, board, prompt)
            yield finding
        yield from _check_board(ask, board, start, number)


def _check_around_prompt(ask: Stretch, board: Board | None, start: int, prompt: str) -> Iterator[Finding]:
    if (first := ask.text.find(prompt)) < start:
        yield say("prompt-repeated", ask.printed_at(first), "the prompt once", "the prompt twice")
    after = ask.text[start + len(prompt) :]
    if after.strip("\n") and not (board and board.start > start):
        yield say(
            "text-after-prompt", ask.turns[-1].asked_at, quoted(prompt), quoted(prompt + after), prompt=quoted(prompt)
        )


def _other_prompt(ask: Stretch, board: Board | None, prompt: str) -> tuple[int, Finding]:
    """Where the text that stands for the prompt starts, and what is wrong with it."""
    letters = questions.squeezed(prompt)
    loosely = re.compile(r"[^\w\n*]{0,3}".join(map(re.escape, letters)) + r"[^\w\n*]*", re.IGNORECASE)
    matches = list(loosely.finditer(ask.text, ask.last_turn_at)) if letters else []
    start, line = questions.last_line(ask.turns[-1].text)
    start += ask.last_turn_at
    if matches and (matches[-1].end() > start or (board and board.end > start)):
        start = matches[-1].start()
        stop = board.start if board and board.start > start else len(ask.text)
        line = ask.text[start : max(stop, matches[-1].end())].partition("\n")[0]
        before = ask.text[max(ask.text.rfind("\n", 0, start) + 1, board.end if board else 0) : start]
        if not any(map(str.isalnum, before)):
            start, line = start - len(before.lstrip()), before.lstrip() + line
    elif board and board.end > start and (board.start < start + len(line) or not _asks(line)):
        start, line = board.end, ask.text[board.end :].strip("\n")
    elif not line:
        start = board.end if board and board.end > ask.last_turn_at else ask.last_turn_at
        line = ask.text[start:].strip("\n").rpartition("\n")[2]
    code, what = "prompt-wording", ""
    if not line.strip():
        code = "prompt-missing"
    elif "".join(line.split()) == "".join(prompt.split()):
        code, what = "prompt-spacing", _spacing(line, prompt)
    elif "".join(line.lower().split()) == "".join(prompt.lower().split()):
        code = "prompt-case"
    place = ask.printed_at(start + len(line) - 1) if line.strip() else None
    actual = quoted(line) if line.strip() else "nothing"
    return start, say(code, place or ask.turns[-1].asked_at, quoted(prompt), actual, prompt=quoted(prompt), what=what)


def _earlier(board: Board) -> str:
    """A pattern for this board, or an earlier state of it that shows a letter."""
    cells = "".join(r"\*" if cell == HIDDEN else f"[*{cell}]" for cell in board.cells)
    return rf"(?<![a-z*])(?=\**[a-z]){cells}(?![a-z*])"


def _asks(line: str) -> bool:
    return bool(re.search(r"\b(enter|type|guess a|pick|choose)\b", line, re.IGNORECASE))


def _spacing(line: str, prompt: str) -> str:
    if line == prompt.rstrip():
        return "no space after the colon" if line.endswith(":") else "no space at its end"
    if " :" in line and " :" not in prompt:
        return "a space before the colon"
    return "the right words, but not the right spaces"


def _check_board(ask: Stretch, board: Board | None, prompt_at: int, number: int) -> Iterator[Finding]:
    text = ask.text
    if board is None:
        when = "this prompt" if number else "the first prompt"
        seen = text[:prompt_at].strip().rpartition("\n")[2]
        actual = quoted(seen) if seen else "nothing"
        yield say("board-missing", ask.turns[-1].asked_at, "the word, such as *a**a*", actual, when=when)
        return
    place, wanted = ask.printed_at(board.start), quoted(board.cells)
    end = board.end
    if board.layout == "spaced":
        end += len(re.split(r"""[^ '"\]|),]""", text[end : end + 4])[0].rstrip())
    shown = quoted(text[board.start : end])
    if board.mask != HIDDEN:
        yield say("board-symbol", place, wanted, shown, mask=quoted(board.mask))
    if board.layout != "plain":
        is_list = "', '" in text[board.start : end]
        how = "with one letter on each line" if board.layout == "lines" else "with gaps between its letters"
        whole = quoted(text[max(text.rfind("[", 0, board.start), 0) : end]) if is_list else shown
        yield say("board-spacing", place, wanted, whole, how="as a Python list" if is_list else how)
    if board.start > prompt_at:
        yield say("board-after-prompt", place, "the word, then the prompt", "the prompt, then the word")
        return
    if end < ask.last_turn_at:  # Another question came between, and that is the fault.
        return
    if between := text[end:prompt_at].strip():
        where = ask.printed_at(text.index(between, end))
        first, _, rest = between.partition("\n")
        yield say(
            "text-after-board",
            where,
            f"{wanted}, then the prompt",
            f"{quoted(first + ' ...' * bool(rest))} between them",
        )
    star = text.find(HIDDEN, ask.last_turn_at, board.start)
    if star >= 0:
        line = text[text.rfind("\n", 0, star) + 1 :].partition("\n")[0]
        if board.letters and HIDDEN in board.cells and re.search(_earlier(board), line.lower()):
            yield say("board-twice", ask.printed_at(star), f"{wanted} once", f"{quoted(line)} as well")
        else:
            yield say("stray-star", ask.printed_at(star), "no * outside the word", f"{quoted(line)} before the word")
