"""The class report: one HTML file that works offline."""

import math
import statistics
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import jinja2

from pam.reports import doubts, plain
from pam.results import Entry, Rule

_BANDS = 10


class _Band(NamedTuple):
    """One bar of the histogram of scores."""

    label: str
    students: int


class _Losses(NamedTuple):
    """How many students lost one rule, and how."""

    rule: Rule
    failed: int
    skipped: int


def needs_a_look(entry: Entry) -> bool:
    if entry.result is None or doubts.unchecked(entry.result):
        return True
    return any(finding.near_miss for finding in entry.result.findings)


def render(title: str, entries: Iterable[Entry], rules: Sequence[Rule], passed_over: Sequence[str]) -> Iterator[str]:
    """`entries` is read several times, so that a large class need not be held in memory."""
    total = sum(rule.max_points for rule in rules)
    scores: list[int] = []
    statuses: Counter[tuple[str, str]] = Counter()
    counts: Counter[str] = Counter()
    for entry in entries:
        counts["all"] += 1
        if needs_a_look(entry):
            counts["look"] += 1
        if entry.result is None:
            counts["unmarked"] += 1
        else:
            scores.append(entry.result.points)
            statuses.update((rule.id, rule.status) for rule in entry.result.rules)
    failures = [_Losses(rule, statuses[rule.id, "fail"], statuses[rule.id, "skip"]) for rule in rules]
    failures.sort(key=lambda losses: (losses.failed, losses.skipped), reverse=True)
    return _template("page.html").generate(
        title=title,
        entries=entries,
        rules=rules,
        passed_over=passed_over,
        total=total,
        counts=counts,
        marked=len(scores),
        full=scores.count(total),
        median=statistics.median(scores) if scores else 0,
        bands=_histogram(scores, total),
        failures=failures,
    )


def _histogram(scores: list[int], total: int) -> list[_Band]:
    """Bands of about equal width, and a last one for full marks."""
    starts = {math.ceil(total * band / _BANDS) for band in range(_BANDS + 1)}
    bands = []
    for low, next_low in pairwise([*sorted(starts), total + 1]):
        high = next_low - 1
        label = str(low) if low == high else f"{low}–{high}"
        bands.append(_Band(label, sum(low <= score <= high for score in scores)))
    return bands


def _template(name: str) -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.filters.update(inert=plain.inert, one_line=plain.one_line)
    environment.globals.update(plain=plain, needs_a_look=needs_a_look)
    return environment.get_template(name)
