"""The result of grading one submission. Every report is drawn from this record alone."""

import dataclasses
from dataclasses import dataclass
from typing import Any, Literal

SCHEMA = "pam/result/v1"

Verdict = Literal["pass", "fail", "error"]


@dataclass(frozen=True, kw_only=True)
class Finding:
    """One thing to fix (an error) or to know (a warning, which costs nothing)."""

    rule: str
    code: str
    level: Literal["error", "warning"] = "error"
    file: str | None = None
    line: int | None = None
    message: str
    fix: str
    expected: str | None = None
    actual: str | None = None
    source: str | None = None
    game: str | None = None
    replay: str | None = None
    transcript: str | None = None
    near_miss: bool = False


@dataclass(frozen=True, kw_only=True)
class Rule:
    """One requirement and what it earned. A rule that could not be observed is `skip`."""

    id: str
    title: str
    status: Literal["pass", "fail", "skip"] = "skip"
    points: int = 0
    max_points: int
    blocked_by: str | None = None


@dataclass(frozen=True, kw_only=True)
class Audit:
    """How the program's random draw was examined."""

    method: Literal["exact", "partial", "sampled"]
    games: int
    summary: str


@dataclass(frozen=True, kw_only=True)
class Result:
    """A grade. `points` is the sum over `rules`."""

    assignment: str
    script: str | None
    result: Verdict
    wins: int = 0
    losses: int = 0
    errors: tuple[str, ...] = ()
    chance: float | None = None
    rules: tuple[Rule, ...]
    findings: tuple[Finding, ...]
    audit: Audit | None = None
    repeatable: bool = True
    confinement: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    summary: str | None = None

    @property
    def points(self) -> int:
        return sum(rule.points for rule in self.rules)

    @property
    def max_points(self) -> int:
        return sum(rule.max_points for rule in self.rules)

    def to_dict(self) -> dict[str, Any]:
        """The document that `--format json` prints."""
        fields = {k: list(v) if isinstance(v, tuple) else v for k, v in dataclasses.asdict(self).items()}
        head = {"schema": SCHEMA, "script": self.script, "result": self.result}
        return {**head, "points": self.points, "max_points": self.max_points, **fields}


@dataclass(frozen=True, kw_only=True)
class Entry:
    """One line of a class: a student's result, or the reason why there is none."""

    student: str
    path: str
    commit: str | None = None
    result: Result | None = None
    problem: str | None = None

    def to_dict(self) -> dict[str, Any]:
        """An item of `submissions` in `results.json`."""
        return {**vars(self), "result": self.result and self.result.to_dict()}


def from_dict(document: dict[str, Any]) -> Result:
    """The inverse of `Result.to_dict`. Keys that a later release added are passed over."""

    def known(kind: Any, fields: dict[str, Any]) -> dict[str, Any]:
        names = {field.name for field in dataclasses.fields(kind)}
        return {k: tuple(v) if isinstance(v, list) else v for k, v in fields.items() if k in names}

    fields = known(Result, document)
    fields["rules"] = tuple(Rule(**known(Rule, rule)) for rule in document["rules"])
    fields["findings"] = tuple(Finding(**known(Finding, finding)) for finding in document["findings"])
    fields["audit"] = Audit(**known(Audit, document["audit"])) if document.get("audit") else None
    return Result(**fields)


def scaled(result: Result, max_score: int) -> Result:
    """The same grade out of `max_score`, in integers that add up."""
    total = result.max_points
    shares = [divmod(rule.max_points * max_score, total) for rule in result.rules]
    worth = [whole for whole, _ in shares]
    for index in sorted(range(len(shares)), key=lambda i: -shares[i][1])[: max_score - sum(worth)]:
        worth[index] += 1
    lost = [i for i, rule in enumerate(result.rules) if rule.points < rule.max_points]
    earned = [i for i, rule in enumerate(result.rules) if rule.points]
    # On a small scale some rules round to nothing. That must not turn a fault into full marks.
    if lost and not any(worth[i] for i in lost):
        worth[max(earned, key=worth.__getitem__)] -= 1
        worth[lost[0]] += 1
    rules = tuple(
        dataclasses.replace(rule, max_points=value, points=value if rule.points else 0)
        for rule, value in zip(result.rules, worth, strict=True)
    )
    return dataclasses.replace(result, rules=rules)
