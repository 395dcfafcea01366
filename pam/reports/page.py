"""The class report: one HTML file that works offline."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import jinja2

from pam.reports import plain
from pam.results import Entry, Rule

_BANDS = 10


def needs_a_look(entry: Entry) -> bool:
    return entry.result is None or any(finding.near_miss for finding in entry.result.findings)


def render(title: str, entries: Iterable[Entry], rules: Sequence[Rule], passed_over: Sequence[str]) -> Iterator[str]:
    """`entries` is read several times, so that a large class need not be held in memory."""
    total = sum(rule.max_points for rule in rules)
    scores: list[int] = []
    statuses: Counter[tuple[str, str]] = Counter()
    counts: Counter[str] = Counter()
    for entry in entries:
        counts.update({"all": 1, "look": needs_a_look(entry), "unmarked": entry.result is None})
        if entry.result:
            scores.append(entry.result.points)
            statuses.update((rule.id, rule.status) for rule in entry.result.rules)
    scores.sort()
    edges = sorted({-(-total * band // _BANDS) for band in range(_BANDS + 1)} | {total + 1})
    bands = [
        (str(low) if high == low + 1 else f"{low}–{high - 1}", sum(low <= score < high for score in scores))
        for low, high in zip(edges, edges[1:], strict=False)
    ]
    failures = sorted(
        ((r, statuses[r.id, "fail"], statuses[r.id, "skip"]) for r in rules), key=lambda row: (-row[1], -row[2])
    )
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.filters.update(inert=plain.inert, one_line=plain.one_line)
    return environment.get_template("page.html").generate(
        title=title,
        entries=entries,
        rules=rules,
        total=total,
        counts=counts,
        bands=bands,
        failures=failures,
        marked=len(scores),
        full=scores.count(total),
        passed_over=passed_over,
        plain=plain,
        needs_a_look=needs_a_look,
        median=(scores[len(scores) // 2] + scores[(len(scores) - 1) // 2]) / 2 if scores else 0,
    )
