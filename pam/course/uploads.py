"""The gradebook as a plain table, or as Canvas or Moodle imports it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pam.course.exports import Person, Score
from pam.course.gradebook import Line
from pam.errors import UsageError


class Sheet(NamedTuple):
    rows: list[Sequence[object]]
    """The header comes first."""
    remarks: list[str]
    """What the instructor should know before uploading it."""


def _numbers(score: Score | None) -> list[object]:
    if score is None:
        return [None, None]
    return [int(value) if value == int(value) else value for value in (score.points, score.out_of)]


def plain(lines: list[Line], _title: str) -> Sheet:
    header = [
        "name",
        "identifier",
        "email",
        "section",
        "github_username",
        "points",
        "max_points",
        "reported_points",
        "reported_max_points",
        "flags",
    ]
    rows: list[Sequence[object]] = [header]
    for line in lines:
        person = line.person
        reported = line.report.score if line.report else None
        who = [person.name, person.identifier, person.email, person.section, person.username]
        rows.append([*who, *_numbers(line.mark), *_numbers(reported), "; ".join(line.flags)])
    return Sheet(rows, [])


def _importable(lines: list[Line], identify: Callable[[Person], str], by: str) -> tuple[list[Line], list[str]]:
    """An unknown student aborts a Moodle import, and a blank mark wipes one in Canvas, so those rows stay out."""
    kept, left_out, totals = [], [], set()
    for line in lines:
        if line.mark and line.matched and identify(line.person):
            kept.append(line)
            totals.add(line.mark.out_of)
        else:
            left_out.append(line.label)
    if not kept:
        raise UsageError(f"No student has both a mark and {by} to import it by. Give a roster that has them.")
    if len(totals) > 1:
        raise UsageError("The marks are not all out of the same total. Scale them with --max-score.")
    remarks = []
    if left_out:
        remarks.append(f"Left out, for want of a mark or a match: {', '.join(left_out)}")
    return kept, remarks


def _id_number(person: Person) -> str:
    """Some rosters use the email address as the identifier."""
    return "" if "@" in person.identifier else person.identifier


def _email_address(person: Person) -> str:
    if not person.email and "@" in person.identifier:
        return person.identifier
    return person.email


def _known_to_canvas_by(person: Person) -> str:
    return person.canvas_id or person.identifier or person.login or person.email or person.name


def canvas(lines: list[Line], title: str) -> Sheet:
    kept, remarks = _importable(lines, _known_to_canvas_by, "an id")
    if not any(line.person.canvas_id or line.person.identifier or line.person.email for line in kept):
        remarks.append("No student has an id or email, so Canvas will match by exact name only. Add a roster.")
    _, out_of = _numbers(kept[0].mark)
    rows: list[Sequence[object]] = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title],
        ["Points Possible", "", "", "", "", out_of],
    ]
    for line in kept:
        person = line.person
        login = person.login or person.email or person.identifier
        points, _ = _numbers(line.mark)
        rows.append([person.name or line.label, person.canvas_id, _id_number(person), login, person.section, points])
    return Sheet(rows, remarks)


def moodle(lines: list[Line], title: str) -> Sheet:
    """Moodle matches by one column, so it gets the one that most students have."""
    columns = {"ID number": _id_number, "Email address": _email_address}
    column = max(columns, key=lambda name: sum(bool(columns[name](line.person)) for line in lines))
    identify = columns[column]
    kept, remarks = _importable(lines, identify, "an id or email")
    if any(line.mark and line.mark.points > 100 for line in kept):
        remarks.append("Moodle refuses marks above 100 unless its site allows them. --max-score 100 scales them.")
    rows: list[Sequence[object]] = [[column, title]]
    for line in kept:
        points, _ = _numbers(line.mark)
        rows.append([identify(line.person), points])
    return Sheet(rows, remarks)


FORMATS = {"plain": plain, "canvas": canvas, "moodle": moodle}
