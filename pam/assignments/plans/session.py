"""Take a program through one scenario, and say where it first departs from the plan."""

import re
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from typing import NoReturn

from pam.assignments.plans import values
from pam.assignments.plans.compiler import DIE, Action, lines_of
from pam.assignments.plans.settings import Step
from pam.checks import database, matching
from pam.files import decode
from pam.results import Finding
from pam.runner.diagnosis import at, diagnose, quoted
from pam.runner.pool import Runner
from pam.runner.run import Run
from pam.runner.transcript import Place, Start, Transcript, Turn

_ADVICE = "Run your program, type what the transcript shows, and compare what it prints with the assignment."
Options = tuple[str, ...]


class _Departure(Exception):
    def __init__(self, finding: Finding) -> None:
        self.finding = finding


class Session:
    def __init__(self, runner: Runner, rule: str, start: Start) -> None:
        self._runner, self._rule, self._start = runner, rule, start
        self.transcripts: list[Transcript] = []
        self.finding: Finding | None = None
        self.wanted: set[Options] = set()  # The kinds of draw that the steps so far have asked for.
        self.steered: set[Options] = set()  # Those that the program took.
        self._captured: dict[str, str] = {}
        self._number = self._cursor = 0

    def play(self, runs: Sequence[Sequence[Action]]) -> "Session":
        try:
            with self._runner.lane() as self._lane:
                for actions in runs:
                    self._play_run(actions)
        except _Departure as departure:
            self.finding = departure.finding
        return self

    def shown(self) -> str:
        return "\n[the program is started again]\n".join(transcript.shown() for transcript in self.transcripts)

    def _draws(self, action: Action) -> list[tuple[Options, str]]:
        if action.key == "roll":
            return [(DIE, str(face)) for face in action.step.roll]
        picks = action.step.pick.items() if action.key == "pick" else ()
        return [(lines_of(self._start.files[name].decode()), line.lower()) for name, line in picks]

    def _play_run(self, actions: Sequence[Action]) -> None:
        queues: dict[Options, list[str]] = {}
        for options, value in (draw for action in actions for draw in self._draws(action)):
            queues.setdefault(options, []).append(value)
        start = replace(
            self._start, seed=self._start.seed + len(self.transcripts), keep_files=bool(self.transcripts),
            queues=tuple((options, tuple(wanted)) for options, wanted in queues.items()),
        )  # fmt: skip
        with closing(self._runner.begin(self._lane, start)) as run:
            self._run: Run = run
            self.transcripts.append(run.transcript)
            try:
                self._read()
                last = None
                for action in actions:
                    self._number += action.step is not last or action.key == next(iter(action.step.lines))
                    last = action.step
                    self.wanted.update(options for options, _ in self._draws(action))
                    self._act(action)
            finally:
                self.steered.update(options for n, options in enumerate(queues) if n in run.transcript.queue_use)

    def _act(self, action: Action) -> None:
        doers: dict[str, Callable[[Step], None]] = {
            "type": self._type, "press": self._press, "expect": self._expect, "match": self._match,
            "absent": self._absent, "layout": self._layout, "delay": self._delay, "exit": self._exit,
            "file": self._file, "query": self._query,
        }  # fmt: skip
        try:
            if action.key in doers:
                doers[action.key](action.step)
        except values.NotArithmetic as error:
            self._depart(
                "not-a-sum", "PAM cannot work out what your program printed", "a sum of numbers", quoted(str(error))
            )

    @property
    def _turn(self) -> Turn:
        return self._run.transcript.turns[-1]

    def _read(self) -> None:
        self._run.read()
        self._cursor = 0
        if faults := diagnose(self._run.transcript, self._rule, self._runner.program, self._runner.limits):
            raise _Departure(faults[0])

    def _depart(self, code: str, what: str, expected: str, actual: str, place: Place | None = None) -> NoReturn:
        typed = [turn.reply for turn in self._run.transcript.turns if turn.reply is not None]
        moment = "at the start" if not typed else f"after {quoted(typed[-1])} is typed" if typed[-1] else "after Enter"
        place = place or self._turn.asked_at or self._turn.printed_at(len(self._turn.text))
        raise _Departure(Finding(
            rule=self._rule, code=code, message=f"Step {self._number}, {moment}: {what}.", fix=_ADVICE,
            expected=expected, actual=actual, **at(place),
        ))  # fmt: skip

    def _last_words(self) -> str:
        text = " ".join(self._turn.text.split())
        return quoted(text if len(text) < 200 else "..." + text[-195:]) if text else "nothing"

    def _require_waiting(self, keys: str) -> None:
        if not self._turn.waits:
            self._depart(
                "ended-early",
                "your program ends too soon",
                f"it waits for {keys}",
                f"it ended after {self._last_words()}",
            )

    def _type(self, step: Step) -> None:
        line = re.sub(r"[\x00-\x1f]+", " ", values.fill(step.type or "", self._captured))[:1000]
        self._require_waiting(quoted(line))
        self._run.type(line)
        self._read()

    def _press(self, _step: Step) -> None:
        self._require_waiting("Ctrl+C")
        self._run.interrupt()
        self._read()

    def _content(self, step: Step) -> bytes:
        content = self._lane.file_left(step.file or "")
        if content is None:
            self._depart("file-missing", f"there is no file {step.file}", f"an ordinary file named {step.file}", "none")
        return content

    def _file(self, step: Step) -> None:
        self._content(step)

    def _expect(self, step: Step) -> None:
        texts = [values.fill(text, self._captured) for text in step.expect]
        self._find(step, [(matching.literal(text, exact=step.exact), text, quoted(text)) for text in texts])

    def _match(self, step: Step) -> None:
        expression = values.fill(step.match or "", self._captured, re.escape)
        shape = re.sub(r"\(\?P<(\w+)>(?:\\.|[^)\\])*\)", r"<\1>", expression)
        self._find(step, [(matching.pattern(expression, exact=step.exact), shape, f"text of the form {quoted(shape)}")])

    def _find(self, step: Step, wanted: list[tuple[re.Pattern[str], str, str]]) -> None:
        """Each pattern in turn: on the terminal from where the last was found, in a file from its start."""
        text, cursor = (decode(self._content(step)), 0) if step.file else (self._turn.text, self._cursor)
        for pattern, plain, description in wanted:
            matches = pattern.finditer(text, cursor)
            found = next(matches, None)
            if found is None and step.file:
                self._depart("file-content", f"{step.file} does not hold what it should", description, quoted(text))
            if found is None:
                self._report_missing(pattern, plain, description)
            if step.colour:
                found = self._in_colour(step, [found, *matches])
            cursor = found.end()
            self._captured |= {name: value or "" for name, value in found.groupdict().items()}
        self._cursor = self._cursor if step.file else cursor

    def _report_missing(self, pattern: re.Pattern[str], plain: str, description: str) -> NoReturn:
        turn, cursor = self._turn, self._cursor
        if early := pattern.search(turn.text):
            actual = "it came before the text that it should follow"
            self._depart(
                "text-missing", "this text is out of order", description, actual, turn.printed_at(early.start())
            )
        near = matching.nearest_line(turn.text[cursor:], plain)
        actual, place = (
            (quoted(near[1].strip()), turn.printed_at(cursor + near[0])) if near else (self._last_words(), None)
        )
        self._depart("text-missing", "your program does not print what it should", description, actual, place)

    def _in_colour(self, step: Step, matches: list[re.Match[str]]) -> re.Match[str]:
        turn = self._turn
        colours = matching.colours("".join(other.raw for other in self._run.transcript.turns[:-1]), turn.raw)

        def seen(found: re.Match[str]) -> list[str]:
            return [
                c for c, letter in zip(colours[found.start() : found.end()], found[0], strict=False) if letter.strip()
            ]

        def is_right(found: re.Match[str]) -> bool:
            return set(seen(found)) == set(step.colour) if len(step.colour) == 1 else tuple(seen(found)) == step.colour

        found = next(filter(is_right, matches), matches[0])
        if not is_right(found):
            actual = ", ".join(seen(found) if len(step.colour) > 1 else dict.fromkeys(seen(found)))
            what = f"{quoted(' '.join(found[0].split()), 60)} has the wrong colour"
            self._depart("wrong-colour", what, ", ".join(step.colour), actual, turn.printed_at(found.start()))
        return found

    def _absent(self, step: Step) -> None:
        text = decode(self._content(step)) if step.file else self._turn.text
        for unwanted in (values.fill(template, self._captured) for template in step.absent):
            if found := matching.literal(unwanted, exact=step.exact).search(text):
                line = text[text.rfind("\n", 0, found.start()) + 1 :].partition("\n")[0].strip()
                what = f"{step.file} holds" if step.file else "your program prints"
                place = None if step.file else self._turn.printed_at(found.start())
                self._depart(
                    "text-unwanted",
                    f"{what} something that it should not",
                    f"no {quoted(unwanted)}",
                    quoted(line),
                    place,
                )

    def _layout(self, step: Step) -> None:
        turn, columns = self._turn, self._start.columns
        text = turn.text.rpartition("\n")[0] if turn.waits else turn.text  # The prompt's line is free.
        if fault := matching.misplaced_line(text, columns, centred=step.layout == "centred"):
            offset, line, problem = fault
            expected = f"lines that {'are centred in' if step.layout == 'centred' else 'fit'} {columns} columns"
            self._depart("wrong-layout", f"a line {problem}", expected, quoted(line), turn.printed_at(offset))

    def _delay(self, step: Step) -> None:
        if bool(self._run.transcript.sleeps) != step.delay:
            expected, actual = ("calls to time.sleep()", "no delay")[:: 1 if step.delay else -1]
            self._depart(
                "wrong-delay",
                f"your program {'does not pause' if step.delay else 'pauses'} as it prints",
                expected,
                actual,
            )

    def _exit(self, step: Step) -> None:
        if self._turn.waits:
            self._depart("no-exit", "your program does not end", "the end", f"it waits after {self._last_words()}")
        status = self._run.transcript.end.status
        if step.exit != "true" and status != int(step.exit or 0):
            self._depart(
                "exit-status", "your program ends with the wrong status", f"status {step.exit}", f"status {status}"
            )

    def _query(self, step: Step) -> None:
        wanted = [tuple(values.fill(cell, self._captured) for cell in row) for row in step.rows or ()]
        expected = f"{step.query} gives {_table(wanted)}"
        try:
            rows = database.query(self._content(step), self._lane.file_left(f"{step.file}-wal"), step.query or "")
        except (sqlite3.Error, MemoryError, UnicodeError) as error:
            self._depart("query-failed", f"{step.file} cannot be queried", expected, str(error))
        if rows != wanted:
            self._depart("wrong-rows", f"{step.file} does not hold what it should", expected, _table(rows))


def _table(rows: Sequence[tuple[str, ...]]) -> str:
    return ", ".join(f"({', '.join(row)})" for row in rows[:20]) or "no rows"
