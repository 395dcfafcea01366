"""Recognise and read what a gradebook is made from: batch results, platforms' exports and rosters."""

import json
import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pam.course import tables
from pam.course.tables import Record
from pam.errors import UsageError
from pam.files import read_text

_MAX_BYTES = 512 * 2**20
_USERNAME = ("github_username", "github", "github_user", "github_login", "github_handle", "username")
_IDENTIFIER = ("identifier", "roster_identifier", "sis_user_id", "student_id", "student_number", "id_number", "id")
_EMAIL = ("email", "e_mail", "email_address")
_NAME = ("name", "full_name", "student_name", "student")
# A file is of the first kind for which its header has a column from every set.
_KINDS = {
    "batch": ({"file_name"}, {"student"}, {"points"}, {"max_points"}),
    "classroom": ({"github_username"}, {"points_awarded"}, {"points_available"}),
    "classroom50": ({"username", "usernames"}, {"score"}, {"max_score"}),
    "incomplete scores": (
        {"score", "max_score", "points_awarded", "points_available", "max_points"},
        {*_USERNAME, "usernames"},
    ),
    "roster": (set(_USERNAME), {*_IDENTIFIER, *_EMAIL, *_NAME, "last_name", "surname"}),
}


@dataclass
class Person:
    """What is known of a student. What no file gives is empty."""

    username: str = ""
    """On GitHub."""
    identifier: str = ""
    """The institution's student id, or whatever a roster has in its place."""
    name: str = ""
    email: str = ""
    section: str = ""
    canvas_id: str = ""
    """Canvas's own number for the student."""
    login: str = ""
    """Canvas's SIS Login ID."""


@dataclass(frozen=True)
class Score:
    points: float
    out_of: float


@dataclass(kw_only=True)
class Report:
    """What a platform recorded for one repository."""

    members: list[Person]
    """The student, or everyone in the group."""
    repository: str = ""
    score: Score | None = None
    time: str = ""
    """When it was submitted, as the file writes it."""
    late: bool = False
    """Whether the platform took it for late."""
    notes: list[str] = field(default_factory=list)
    """Remarks that become the gradebook's flags."""
    where: str = ""
    """The file and line, for messages."""


@dataclass(frozen=True)
class Regrade:
    """One submission's mark from `pam batch`."""

    student: str
    """The name of the file or folder that was graded."""
    score: Score | None
    note: str
    """Why there is no score, or the codes of the findings."""


@dataclass
class Sources:
    """Everything that the instructor's files hold."""

    title: str = "Assignment"
    roster: list[Person] = field(default_factory=list)
    reports: list[Report] = field(default_factory=list)
    regrades: list[Regrade] = field(default_factory=list)


def read_all(paths: Sequence[Path], assignment: str | None) -> Sources:
    """Read files of any known kind. A folder stands for the batch results in it."""
    sources = Sources()
    for given in paths:
        path = given / "results.json" if given.is_dir() else given
        text = read_text(path, "file", _MAX_BYTES)
        if text.lstrip().startswith("{"):
            _read_json(path, text, assignment, sources)
        else:
            _read_table(path, text, sources)
    if not sources.reports and not sources.regrades:
        raise UsageError("These files hold no marks. Add batch results or a platform's export.")
    return sources


def _read_table(path: Path, text: str, sources: Sources) -> None:
    kind, records = tables.read(path, text, _KINDS)
    if kind == "incomplete scores":
        raise UsageError(
            f"{path} lacks a column: it needs points_awarded and points_available, or score and max_score."
        )
    records = [record for record in records if _names_somebody(record)]
    if not records:
        raise UsageError(f"{path} has a header but no students. Export it again.")
    if kind == "batch":
        sources.regrades += map(_regrade, records)
    elif kind == "roster":
        sources.roster += _roster(records)
    elif kind == "classroom":
        sources.reports += map(_classroom, records)
    else:
        sources.reports += map(_classroom50, records)


def _roster(records: list[Record]) -> list[Person]:
    """The students, without the staff or the row in which Canvas gives each column's maximum."""
    people = [_person(record) for record in records if record.text("role").lower() in ("", "student")]
    return [person for person in people if person.name != "Points Possible"]


def _names_somebody(record: Record) -> bool:
    """A row of totals or units does not."""
    if not (named := record.text(*_USERNAME, "usernames", *_IDENTIFIER, *_EMAIL, *_NAME, "last_name", "surname")):
        logging.getLogger("pam").warning("%s, line %d names no student, and is left out.", record.path, record.line)
    return bool(named)


def _score(record: Record, points_column: str, most_column: str) -> Score | None:
    points, most = record.number(points_column), record.number(most_column)
    if points is not None and most is None and points:
        record.refuse(points_column, f"but {most_column} is empty. Fill it in.")
    return Score(points, most) if points is not None and most else None


def _regrade(record: Record) -> Regrade:
    return Regrade(record.text("student"), _score(record, "points", "max_points"), record.text("note"))


def _person(record: Record) -> Person:
    identifier_columns = list(_IDENTIFIER)
    canvas_id_columns = ["canvas_id"]
    if "sis_user_id" in record.cells or "sis_login_id" in record.cells:
        # In Canvas's export, `ID` is Canvas's own number.
        identifier_columns.remove("id")
        canvas_id_columns.append("id")
    parts = record.text("first_name", "given_name"), record.text("last_name", "surname")
    return Person(
        username=record.text(*_USERNAME).removeprefix("@").rstrip("/").rpartition("github.com/")[2],
        identifier=record.identifier(*identifier_columns),
        name=" ".join(filter(None, parts)) or record.text(*_NAME),
        email=record.text(*_EMAIL),
        section=record.text("section"),
        canvas_id=record.identifier(*canvas_id_columns),
        login=record.text("sis_login_id"),
    )


def _repository(url: str) -> str:
    found = re.match(r"https?://[^/]+/[^/]+/([^/]+)", url)
    return found[1] if found else ""


def _classroom(record: Record) -> Report:
    time = record.text("submission_timestamp")
    score = _score(record, "points_awarded", "points_available")
    if score and not score.points and "submission_timestamp" in record.cells and not time:
        score = None  # The export gives 0 points to a student who submitted nothing.
    return Report(
        members=[_person(record)],
        repository=record.text("student_repository_name") or _repository(record.text("student_repository_url")),
        score=score,
        time=time,
        notes=[note for note in record.text("note").split("; ") if note],
        where=f"{record.path}, line {record.line}",
    )


def _classroom50(record: Record) -> Report:
    usernames = re.findall(r"[\w-]+", record.text("usernames", "username"))
    person = _person(record)
    person.username = usernames[0] if usernames else ""
    members = [person] if len(usernames) < 2 else [Person(username=name) for name in usernames]
    submitted = record.number("submissions") != 0  # The web export gives a non-submitter 0 points.
    return Report(
        members=members,
        repository=_repository(record.text("commit", "release", "review", "review_url")),
        score=_score(record, "score", "max_score") if submitted else None,
        time=record.text("submitted_at", "datetime"),
        late=record.flag("late"),
        notes=_warnings(record.flag("override"), record.text("provenance_warning")),
        where=f"{record.path}, line {record.line}",
    )


def _warnings(overridden: bool, provenance: object) -> list[str]:
    warnings = []
    if overridden:
        warnings.append("a teacher overrode the reported score")
    if provenance and str(provenance).lower() not in ("false", "no"):
        warnings.append("the platform doubts the reported score")
    return warnings


def _read_json(path: Path, text: str, assignment: str | None, sources: Sources) -> None:
    try:
        document = json.loads(text)
        schema = document.get("schema")
        if schema == "pam/batch/v1":
            sources.title = document["assignment"]
            for entry in document["submissions"]:
                result = entry["result"]
                score = result and Score(result["points"], result["max_points"])
                note = entry["problem"] or " ".join(finding["code"] for finding in result["findings"])
                sources.regrades.append(Regrade(entry["student"], score, note))
        elif schema == "classroom50/scores/v1":
            entries = _assignment(path, document, assignment)["entries"]
            sources.reports += [_classroom50_entry(path, entry) for entry in entries]
        else:
            raise UsageError(f"{path} is neither PAM's results.json nor Classroom 50's scores.json (schema: {schema}).")
    except json.JSONDecodeError as error:
        raise UsageError(f"{path}, line {error.lineno}: this is not valid JSON ({error.msg}).") from error
    except (KeyError, TypeError, AttributeError, ValueError, RecursionError) as error:
        raise UsageError(f"{path} is damaged: {type(error).__name__} {error}.") from error


def _assignment(path: Path, document: dict[str, Any], slug: str | None) -> Any:
    assignments = document["assignments"]
    if slug is None and len(assignments) == 1:
        return next(iter(assignments.values()))
    if slug not in assignments:
        raise UsageError(f"{path} holds the assignments {', '.join(assignments)}. Choose one with --assignment.")
    return assignments[slug]


def _classroom50_entry(path: Path, entry: dict[str, Any]) -> Report:
    latest: dict[str, Any] = next(iter(entry["submissions"]), {})
    return Report(
        members=[Person(username=name) for name in entry.get("member_usernames") or [entry["owner"]]],
        repository=_repository(latest.get("commit", "")) or entry["owner"],
        score=Score(float(latest["score"]), float(latest["max-score"])) if latest.get("max-score") else None,
        time=latest.get("datetime", ""),
        late=bool(latest.get("late")),
        notes=_warnings(bool(entry.get("override")), latest.get("provenance_warning")),
        where=str(path),
    )
