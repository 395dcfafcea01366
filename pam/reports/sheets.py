"""CSV in which no cell is a formula, and the class's `results.csv`."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from pam.reports.plain import one_line
from pam.results import Entry, Rule

FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
ORIGINAL_COLUMNS = (
    "file_name",
    "No. wins",
    "No. losses",
    "List of errors",
    "Result",
    "Probability that this result occurred by chance not error",
)


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = one_line(value)
    return "'" + text if text.lstrip().startswith(FORMULA_STARTS) or text.startswith("\t") else text


def csv_lines(rows: Iterable[Sequence[object]], delimiter: str = ",") -> Iterator[str]:
    for row in rows:
        line = io.StringIO()
        csv.writer(line, delimiter=delimiter, lineterminator="\n").writerow(map(_cell, row))
        yield line.getvalue()


def results_csv(entries: Iterable[Entry], rules: Sequence[Rule], delimiter: str) -> Iterator[str]:
    def row(entry: Entry) -> list[object]:
        result, who = entry.result, [entry.student, entry.commit]
        if result is None:
            return [
                entry.path,
                None,
                None,
                None,
                "not marked",
                None,
                *who,
                None,
                None,
                *[None] * len(rules),
                entry.problem,
            ]
        is_folder = result.script and not one_line(entry.path).endswith(one_line(result.script))
        first = [f"{entry.path}/{result.script}" if is_folder else entry.path, result.wins, result.losses]
        review = "; ".join(dict.fromkeys(finding.code for finding in result.findings if finding.near_miss))
        return [
            *first,
            str(list(result.errors)),
            result.result,
            result.chance,
            *who,
            result.points,
            result.max_points,
            *(rule.points for rule in result.rules),
            review and f"worth a look: {review}",
        ]

    header = [*ORIGINAL_COLUMNS, "student", "commit", "points", "max_points", *(rule.id for rule in rules), "note"]
    return csv_lines(chain([header], map(row, entries)), delimiter)
