"""Check a plan for mistakes, and flatten each scenario into the actions of each run."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, NoReturn

from pam.assignments.plans import values
from pam.assignments.plans.settings import Plan, Scenario, Step
from pam.errors import UsageError
from pam.settings.reader import suggestion

MAX_SCENARIOS, MAX_ACTIONS = 200, 10_000
DIE = ("1", "2", "3", "4", "5", "6")
_MODIFIERS = {"exact", "colour", "repeat", "rows"}
_CHECKS = {"expect", "match", "absent", "layout", "delay", "exit", "file"}
_NEEDS = {
    "repeat": ("steps",), "steps": ("repeat",), "query": ("file",), "rows": ("query",),
    "colour": ("expect", "match"), "exact": ("expect", "match", "absent"),
}  # fmt: skip


class Action(NamedTuple):
    key: str
    step: Step


def lines_of(content: str) -> tuple[str, ...]:
    return tuple(line.strip().lower() for line in content.splitlines() if line.strip())


class Compiler:
    def __init__(self, plan: Plan, path: Path) -> None:
        self._plan, self._path = plan, path
        if len(plan.scenarios) > MAX_SCENARIOS:
            raise UsageError(f"{path} has {len(plan.scenarios)} scenarios. The limit is {MAX_SCENARIOS}.")

    def refuse(self, where: Step | Scenario, key: str, problem: str) -> NoReturn:
        raise UsageError(f"{self._path}, line {where.lines[key]}: {problem}")

    def runs(self, scenario: Scenario) -> list[list[Action]]:
        runs: list[list[Action]] = [[]]
        captured: set[str] = set()
        for count, action in enumerate(self._flatten(scenario.steps, ())):
            if count >= MAX_ACTIONS:
                self.refuse(scenario, "title", f"this scenario comes to more than {MAX_ACTIONS:,} steps.")
            self._check(action, captured, self._plan.files | scenario.files)
            if action.key == "restart":
                runs += [[]] * action.step.restart
            elif action.key not in _MODIFIERS | {"use", "steps"}:
                runs[-1].append(action)
        if not any(action.key in _CHECKS for run in runs for action in run):
            self.refuse(scenario, "title", "this scenario checks nothing, so any program would pass. Add an `expect`.")
        return runs

    def _flatten(self, steps: Sequence[Step], within: tuple[str, ...]) -> Iterator[Action]:
        for step in steps:
            for key in step.lines:
                yield Action(key, step)
                if key == "use":
                    name = step.use or ""
                    if name not in self._plan.openings:
                        self.refuse(step, key, f"there is no opening `{name}`. {suggestion(name, self._plan.openings)}")
                    if name in within or len(within) > 20:
                        self.refuse(step, key, f"the opening `{name}` uses itself, or openings nest over 20 deep.")
                    yield from self._flatten(self._plan.openings[name], (*within, name))
                for _ in range(step.repeat or 0) if key == "steps" else ():
                    yield from self._flatten(step.steps, within)

    def _check(self, action: Action, captured: set[str], files: Mapping[str, str]) -> None:
        key, step = action
        if key in _NEEDS and not any(other in step.lines for other in _NEEDS[key]):
            self.refuse(step, key, f"`{key}` needs {' or '.join(f'`{k}`' for k in _NEEDS[key])} in the same step.")
        if key == "query" and step.rows is None:
            self.refuse(step, key, "`query` needs `rows` in the same step. Write `rows: []` for none.")
        if key == "colour" and step.file:
            self.refuse(step, key, "a file has no colours. Remove `colour` or `file`.")
        texts = {"type": [step.type or ""], "expect": step.expect, "absent": step.absent, "match": [step.match or ""]}
        if key in texts and key != "type" and not (texts[key] and all(map(str.strip, texts[key]))):
            self.refuse(step, key, f"`{key}` is empty. If its text starts with #, put it in quotes.")
        for text in [cell for row in step.rows or () for cell in row] if key == "rows" else texts.get(key, ()):
            self._check_template(action, text, captured)
        if key == "match":
            try:
                captured.update(re.compile(re.sub(r"\{=[^{}]*\}", "0", step.match or "")).groupindex)
            except (re.error, RecursionError, OverflowError) as error:
                self.refuse(step, key, f"`match` is not a regular expression: {error}. For plain text, use `expect`.")
        for name, line in step.pick.items() if key == "pick" else ():
            if name not in files:
                self.refuse(step, key, f"`{name}` is not a starting file. {suggestion(name, files)}")
            if line.lower() not in lines_of(files[name]):
                self.refuse(
                    step, key, f"`{line}` is not a line of {name}. {suggestion(line, lines_of(files[name])[:50])}"
                )

    def _check_template(self, action: Action, text: str, captured: set[str]) -> None:
        try:
            unknown = [name for name in values.names(text) if name not in captured]
        except values.NotArithmetic as error:
            self.refuse(
                action.step, action.key, f"`{error}` is not a sum. Use numbers, captured names and + - * / // %."
            )
        if unknown:
            advice = suggestion(unknown[0], sorted(captured)) if captured else "For a brace itself, write {{."
            self.refuse(action.step, action.key, f"no earlier `match` captures `{unknown[0]}`. {advice}")
