"""What `pam init` gives to students of a plan: nothing that is hidden, and no path of the instructor's machine."""

from collections.abc import Collection, Sequence

import yaml

from pam.results import Rule

CHECKS_FILE = "checks.py"


def of_plan(text: str) -> str:
    """The plan, naming its checks file as that is carried beside it."""
    root = yaml.compose(text, yaml.SafeLoader)
    assert root is not None
    for key, value in root.value:
        if key.value == "checks":
            return text[: value.start_mark.index] + CHECKS_FILE + text[value.end_mark.index :]
    return text


def marks_table(rules: Sequence[Rule], hidden: Collection[str]) -> str:
    rows = [(rule.title.replace("|", "&#124;"), rule.max_points) for rule in rules if rule.id not in hidden]
    if hidden:
        tests = "1 hidden test" if len(hidden) == 1 else f"{len(hidden)} hidden tests"
        points = sum(rule.max_points for rule in rules if rule.id in hidden)
        rows.append((f"{tests}, which only your instructor's grading runs", points))
    return "## Marks\n\n| Test | Points |\n|---|---|\n" + "".join(f"| {title} | {points} |\n" for title, points in rows)
