"""The referee: a pure function from one game, and the words that it could have used, to findings."""

import difflib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from pam.assignments.hangman.judge import display
from pam.assignments.hangman.play.solver import HIDDEN, masked
from pam.assignments.hangman.read.questions import squeezed
from pam.assignments.hangman.read.reading import LIKE_AN_ENDING, Reading
from pam.assignments.hangman.wording import count, say
from pam.results import Finding
from pam.runner.diagnosis import quoted
from pam.runner.transcript import End, Place


@dataclass
class Ruling:
    findings: list[Finding] = field(default_factory=list)
    seen: set[str] = field(default_factory=set)  # Of "guess", "complete", "last-life", "win" and "loss".


def judge(reading: Reading, end: End, possible: Sequence[str]) -> Ruling:
    """A word in `possible` has * for a place that no letter fills. Of several, the kindest one counts."""
    rulings = (_judge_play(reading, end, word) for word in possible if reading.asks)
    ruling = min(rulings, key=lambda ruling: len(ruling.findings), default=Ruling())
    if not reading.is_spotless:
        ruling.findings[:0] = display.check(reading)
    if reading.asks:
        ruling.seen.add("guess")
    return ruling


def _judge_play(reading: Reading, end: End, word: str) -> Ruling:
    ruling = Ruling()
    if fault := _wrong_board(reading, word):
        ruling.findings.append(fault)
    if not word.strip(HIDDEN + "\n"):
        return ruling  # Nothing ever shows, so right and wrong guesses cannot be told apart.
    guesses, lives = reading.guesses, reading.settings.lives
    ended = end.kind == "exit" or bool(reading.restart) or _first_farewell(reading) is not None
    letters, misses, too_many = set(word), 0, False
    for number, letter in enumerate(guesses, 1):
        misses += letter not in word
        letters.discard(letter)
        goes_on = number < len(reading.asks)
        if not letters:
            if goes_on and not fault:
                place = reading.asks[number].turns[-1].asked_at
                ruling.findings.append(
                    say("no-end-when-complete", place, f"the end, as {quoted(word)} is complete", "another prompt")
                )
            if not goes_on:
                ruling.seen.add("complete")
            if ended and not goes_on:
                _judge_ending(reading, ruling, word, won=True)
            elif ended and _says(reading, reading.settings.win_message):
                ruling.seen.add("win")
            return ruling
        too_many |= goes_on and misses >= lives
    # Where a place can never be filled, a right letter may have been taken for a wrong one.
    unsure = HIDDEN in word
    last_ask = reading.asks[-1].turns[-1].asked_at
    wanted = f"the end on wrong guess number {lives}"
    if too_many and not unsure and not _lost_but_unclear(reading):
        actual = f"it ended on number {misses}" if ended else f"it still asked after {misses}"
        ruling.findings.append(say("too-many-lives", last_ask, wanted, actual, lives=lives))
    if not ended or not guesses:
        return ruling
    if misses >= lives:
        ruling.seen.update({"last-life"} if not too_many else ())
        _judge_ending(reading, ruling, word, won=False)
    elif _says(reading, reading.settings.win_message) and not _says(reading, reading.settings.lose_message):
        if not fault:
            _judge_ending(reading, ruling, word, won=False)
            ruling.seen.discard("loss")
    elif not unsure:
        actual = f"it ended after {count(misses, 'wrong guess', 'wrong guesses')} and {len(guesses) - misses} right"
        code = "hit-costs-life" if guesses[-1] in word else "too-few-lives"
        ruling.findings.append(say(code, last_ask, wanted, actual, lives=lives))
        if misses and (code == "too-few-lives" or _says(reading, reading.settings.lose_message)):
            _judge_ending(reading, ruling, word, won=False)
    return ruling


def _first_farewell(reading: Reading) -> int | None:
    """Which of the closing turns first asks a question after the game."""
    asked = [id(turn) for turn, stage in reading.pauses if stage == "after"]
    return next((number for number, turn in enumerate(reading.closing.turns) if id(turn) in asked), None)


def _lost_but_unclear(reading: Reading) -> bool:
    """With no letter showing, a new game on a word as long looks just like the old one going on."""
    lives = reading.settings.lives
    if len(reading.asks) <= lives or any(board and board.letters for board in reading.boards[: lives + 1]):
        return False
    return len(LIKE_AN_ENDING.findall(reading.asks[lives].text)) > len(
        LIKE_AN_ENDING.findall(reading.asks[lives - 1].text)
    )


def _wrong_board(reading: Reading, word: str) -> Finding | None:
    """The first board that is not the word with the guesses so far."""
    before = ""
    for number, (ask, board) in enumerate(zip(reading.asks, reading.boards, strict=True)):
        if board is None:
            continue
        guessed, cells = reading.guesses[:number], board.cells
        wanted = masked(word, guessed)
        if cells == wanted and word.isalpha():
            before = cells
            continue
        place = ask.printed_at(board.start)
        if word.endswith("\n"):
            return say(
                "newline-in-word", place, f"{quoted(HIDDEN * (len(word) - 1))} for {quoted(word[:-1])}", quoted(cells)
            )
        if HIDDEN in word:
            return say("never-complete", place, "each * becomes a letter", f"{quoted(word)} after all 26 letters")
        pairs = list(zip(wanted, cells, strict=False))
        letter = next((right for right, shown in pairs if right != shown), "")
        if len(cells) != len(word) or any(shown not in (right, HIDDEN) for right, shown in pairs):
            code = "board-changed"
        elif letter in cells:
            code = "letter-partly-shown"
        else:
            code = "letter-forgotten" if letter in before else "letter-not-shown"
        actual = quoted(ask.text[board.start : board.end])
        return say(code, place, f"{quoted(wanted)} for {quoted(word)}", actual, letter=quoted(letter))
    return None


def _closing_text(reading: Reading) -> str:
    """What follows the last guess. Once an ending is printed, what answers a later question does not count."""
    farewell = _first_farewell(reading)
    text = "\n".join(turn.text for turn in reading.closing.turns[: None if farewell is None else farewell + 1])
    return text if reading.says_ending(text) else reading.closing.text


def _says(reading: Reading, message: str) -> bool:
    return _find(reading, message) is not None


def _find(reading: Reading, message: str, *, unwanted: bool = False) -> int | None:
    """Where the closing text says a message.

    A line that every turn repeats, such as the rules, says nothing. Nor is a longer line held against the program
    if it was printed during the game too, as "One more miss and you lose" is.
    """
    settings = reading.settings
    other = (settings.lose_message if message == settings.win_message else settings.win_message).lower()
    message, offset = message.lower(), 0
    for line in _closing_text(reading).split("\n"):
        lower = line.lower().replace(other, "") if message in other else line.lower()  # One may hold the other.
        if message in lower:
            before = [line in ask.text.split("\n") for ask in reading.asks[: 1 if reading.restart else None]]
            is_remark = any(before) and other not in lower and len(squeezed(lower)) > len(squeezed(message)) + 4
            if not all(before) and not (unwanted and is_remark):
                return offset + lower.index(message)
        offset += len(line) + 1
    return None


def _judge_ending(reading: Reading, ruling: Ruling, word: str, *, won: bool) -> None:
    settings, closing = reading.settings, reading.closing
    right, wrong = (settings.win_message, settings.lose_message)[:: 1 if won else -1]
    ruling.seen.add("win" if won else "loss")
    wrong_at = _find(reading, wrong, unwanted=_says(reading, right))
    if wrong_at is not None:
        code = "both-endings" if _says(reading, right) else "win-called-loss" if won else "loss-called-win"
        lives_left = sum(letter not in word for letter in reading.guesses) < settings.lives and not won
        due = "another prompt" if lives_left else f"{quoted(right)} alone"
        state = f"{due}, as the word stood at {quoted(masked(word, reading.guesses))}"
        ruling.findings.append(say(code, closing.printed_at(wrong_at), state, quoted(_closing_text(reading).strip())))
    elif not _says(reading, right):
        place, line, likeness = max(_closing_lines(reading, right), key=lambda found: found[2], default=(None, "", 0.0))
        advice = "Copy those words exactly, with nothing between them. Capitals are up to you."
        finding = say(
            "win-message" if won else "lose-message", place or reading.asks[-1].turns[-1].asked_at,
            quoted(right), quoted(line) if line else "nothing", wanted=quoted(right),
            advice=advice if line else "Print it when the game is over.",
        )  # fmt: skip
        ruling.findings.append(replace(finding, near_miss=likeness >= 1.85))


def _closing_lines(reading: Reading, message: str) -> Iterator[tuple[Place | None, str, float]]:
    """Each closing line, and how much it is like the message."""
    offset = 0
    for line in reading.closing.text.split("\n")[:200]:
        if any(map(str.isalpha, line)):
            blocks = difflib.SequenceMatcher(None, message.lower(), line.lower()[:200]).get_matching_blocks()
            likeness = sum(block.size for block in blocks if block.size > 1) / len(message)
            start = offset + len(line) - len(line.lstrip())
            yield reading.closing.printed_at(start), line.strip(), likeness + bool(LIKE_AN_ENDING.search(line))
        offset += len(line) + 1
