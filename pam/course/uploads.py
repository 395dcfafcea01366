"""The gradebook as a plain table, or as Canvas or Moodle imports it."""

from collections.abc import Callable, Sequence

from pam.course.exports import Person, Score
from pam.course.gradebook import Line
from pam.errors import UsageError

Sheet = tuple[list[Sequence[object]], list[str]]  # Rows, and remarks for the instructor.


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
        person, reported = line.person, line.report.score if line.report else None
        who = [person.name, person.identifier, person.email, person.section, person.username]
        rows.append([*who, *_numbers(line.mark), *_numbers(reported), "; ".join(line.flags)])
    return rows, []


def _importable(lines: list[Line], identify: Callable[[Person], str], by: str) -> tuple[list[Line], list[str]]:
    """An unknown student aborts a Moodle import, and a blank mark wipes one in Canvas, so those rows stay out."""
    kept = [line for line in lines if line.mark and line.matched and identify(line.person)]
    if not kept:
        raise UsageError(f"No student has both a mark and {by} to import it by. Give a roster that has them.")
    if len({line.mark.out_of for line in kept if line.mark}) > 1:
        raise UsageError("The marks are not all out of the same total. Scale them with --max-score.")
    kept_ids = set(map(id, kept))
    left = [line.label for line in lines if id(line) not in kept_ids]
    return kept, [f"Left out, for want of a mark or a match: {', '.join(left)}"] * bool(left)


def canvas(lines: list[Line], title: str) -> Sheet:
    kept, remarks = _importable(lines, lambda p: p.canvas_id or p.identifier or p.login or p.email or p.name, "an id")
    if not any(line.person.canvas_id or line.person.identifier or line.person.email for line in kept):
        remarks.append("No student has an id or email, so Canvas will match by exact name only. Add a roster.")
    rows: list[Sequence[object]] = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title],
        ["Points Possible", "", "", "", "", _numbers(kept[0].mark)[1]],
    ]
    for line in kept:
        person = line.person
        user_id = "" if "@" in person.identifier else person.identifier
        login = person.login or person.email or person.identifier
        rows.append(
            [person.name or line.label, person.canvas_id, user_id, login, person.section, _numbers(line.mark)[0]]
        )
    return rows, remarks


def moodle(lines: list[Line], title: str) -> Sheet:
    columns: dict[str, Callable[[Person], str]] = {
        "ID number": lambda person: "" if "@" in person.identifier else person.identifier,
        "Email address": lambda person: person.email or person.identifier * ("@" in person.identifier),
    }
    column = max(columns, key=lambda name: sum(bool(columns[name](line.person)) for line in lines))
    kept, remarks = _importable(lines, columns[column], "an id or email")
    if any(line.mark and line.mark.points > 100 for line in kept):
        remarks.append("Moodle refuses marks above 100 unless its site allows them. --max-score 100 scales them.")
    return [[column, title], *([columns[column](line.person), _numbers(line.mark)[0]] for line in kept)], remarks


FORMATS = {"plain": plain, "canvas": canvas, "moodle": moodle}
