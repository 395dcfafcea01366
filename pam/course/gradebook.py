"""Join regrades, reported scores and a roster into one line for each student."""

import logging
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from pam.course.exports import Person, Regrade, Report, Score, Sources
from pam.errors import UsageError

# Findings after which a mark may not be the student's due.
_DOUBTS = ("no-script", "not-a-script", "several-scripts", "too-large", "not-steerable")


@dataclass
class Line:
    """One student's row of the gradebook."""

    person: Person
    on_roster: bool
    report: Report | None = None
    """The newest that a platform recorded."""
    regrades: list[Regrade] = field(default_factory=list)
    """The batch results that were matched to this student."""
    mark: Score | None = None
    """What counts. None where there is no score, or no telling which is right."""
    flags: list[str] = field(default_factory=list)
    """What the instructor should look at."""
    matched: bool = True
    """Whether it is known who this is."""

    @property
    def label(self) -> str:
        person = self.person
        return person.username or person.name or person.identifier or person.email


class _Book:
    """The lines so far, and an index of who they belong to."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self._index: dict[tuple[str, str], Line] = {}

    def line_of(self, person: Person, *, on_roster: bool) -> Line:
        """The person's line, found by username, id or email, and made if there is none."""
        keys = _keys(person)
        known = (self._index[key] for key in keys if key in self._index)
        line = next((line for line in known if not _contradict(line.person, person)), None)
        if line is None:
            line = Line(replace(person), on_roster)
            self.lines.append(line)
        for name, value in vars(person).items():
            if not getattr(line.person, name):
                setattr(line.person, name, value)
        for key in keys:
            self._index.setdefault(key, line)
        return line


def _keys(person: Person) -> list[tuple[str, str]]:
    """Each way to look a person up, as its kind and its value."""
    # A spreadsheet may have dropped the zeros from one file's ids.
    values = {"username": person.username, "id": person.identifier.lstrip("0"), "email": person.email}
    return [("email" if "@" in value else kind, value.lower()) for kind, value in values.items() if value]


def _contradict(one: Person, other: Person) -> bool:
    return bool(one.username and other.username and one.username.lower() != other.username.lower())


def join(sources: Sources, deadline: datetime | None, max_score: int | None) -> list[Line]:
    """One line for each student, by name, with those who match nobody last."""
    if deadline and not any(report.time for report in sources.reports):
        logging.getLogger("pam").warning("None of these files has submission times, so --deadline flags nobody.")
    book = _Book()
    _enter_roster(book, sources.roster)
    _enter_reports(book, sources.reports)
    _assign_regrades(book, sources.regrades)
    ids = Counter(line.person.identifier for line in book.lines if line.person.identifier)
    for line in book.lines:
        _settle(line, sources, deadline)
        if ids[line.person.identifier] > 1:
            line.flags.append("shares an id with another account")
        if line.mark and max_score:
            line.mark = Score(round(line.mark.points * max_score / line.mark.out_of, 2), max_score)
    return sorted(book.lines, key=lambda line: (not line.matched, line.label.lower()))


def _enter_roster(book: _Book, roster: list[Person]) -> None:
    for person in roster:
        line = book.line_of(person, on_roster=True)
        one, other = line.person.identifier, person.identifier
        if other and one.lstrip("0") != other.lstrip("0") and "@" not in one + other:
            raise UsageError(f"The roster gives {line.label} two ids, {one} and {other}. Keep one.")


def _enter_reports(book: _Book, reports: list[Report]) -> None:
    for report in reports:
        for member in report.members:
            line = book.line_of(member, on_roster=False)
            if line.report is None or _is_newer(report, line.report):
                line.report = report


def _time(text: str) -> datetime | None:
    try:
        moment = datetime.fromisoformat(text.removesuffix("UTC").strip().replace("/", "-"))
    except ValueError:
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _is_newer(report: Report, other: Report) -> bool:
    """Exports list attempts newest first, unless someone has sorted them."""
    time, other_time = _time(report.time), _time(other.time)
    if time and other_time:
        return time > other_time
    return other.score is None and report.score is not None


def _name_parts(name: str) -> list[str]:
    """The words of a name, without capitals, accents or apostrophes."""
    unaccented = "".join(c for c in unicodedata.normalize("NFKD", name.lower()) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", unaccented.replace("'", ""))


def _by_account(lines: Iterable[Line]) -> dict[str, list[Line]]:
    """The lines under each lower-cased id, email, username and repository. Only a repository can have several."""
    accounts = {}
    repositories = defaultdict(list)
    for line in lines:
        for name in (line.person.identifier, line.person.email, line.person.username):
            if name:
                accounts[name.lower()] = [line]
        if line.report and line.report.repository:
            repositories[line.report.repository.lower()].append(line)
    return accounts | repositories


def _by_surname_and_initial(lines: Iterable[Line]) -> dict[tuple[str, str], list[Line]]:
    """A surname may have several words, so a line stands under every one that its name allows."""
    surnames = defaultdict(list)
    for line in lines:
        last, _, first = line.person.name.partition(",")
        parts = _name_parts(f"{first} {last}")
        initial = parts[0][0] if parts else ""
        for cut in range(1, len(parts)):
            surnames["".join(parts[cut:]), initial].append(line)
    return surnames


def _namesakes(name: str, surnames: dict[tuple[str, str], list[Line]]) -> list[Line]:
    """The lines that fit a file name like Surname_Initial_Title."""
    parts = _name_parts(name)
    lines = []
    for cut in range(1, len(parts)):
        lines += surnames.get(("".join(parts[:cut]), parts[cut]), [])
    return lines


def _assign_regrades(book: _Book, regrades: list[Regrade]) -> None:
    """A regrade is named after a repository, a username, an id, or a file like Surname_Initial_Title."""
    accounts = _by_account(book.lines)
    surnames = _by_surname_and_initial(book.lines)
    prefix, explained = _prefix([regrade.student.lower() for regrade in regrades], accounts)
    for regrade in regrades:
        name = regrade.student.lower()
        namesakes = _namesakes(name, surnames)
        if name in accounts:
            authors = accounts[name]
        elif name.removeprefix(prefix) in accounts:
            authors = accounts[name.removeprefix(prefix)]
            if explained == 1:  # A prefix that explains one name alone may be a coincidence.
                _flag(authors, f"taken to be the author of {regrade.student}")
        elif len(namesakes) == 1:
            authors = namesakes
        else:
            last_part = re.split("[-_/]", name)[-1]
            _flag(namesakes or accounts.get(last_part, []), f"may be the author of {regrade.student}")
            # Where the files name nobody else, the regrade's own name is all that there is to know.
            authors = [Line(Person(name=regrade.student), on_roster=False, matched=not accounts and not surnames)]
            book.lines += authors
        for line in authors:
            line.regrades.append(regrade)


def _flag(lines: list[Line], flag: str) -> None:
    for line in lines:
        line.flags.append(flag)


def _prefix(names: list[str], accounts: Container[str]) -> tuple[str, int]:
    """The assignment's prefix, and how many names it explains. Both it and the usernames may hold hyphens."""
    starts = Counter(name[: cut.end()] for name in names for cut in re.finditer("[-_]", name))
    shared_by_most = [prefix for prefix, count in starts.items() if 2 * count > len(names)]
    explained = {}
    for prefix in sorted(shared_by_most, key=len):
        explained[prefix] = sum(name.startswith(prefix) and name.removeprefix(prefix) in accounts for name in names)
    return max(explained.items(), key=lambda pair: pair[1], default=("", 0))


def _differ(reported: Score, regraded: Score) -> bool:
    if reported.out_of == regraded.out_of:
        return reported.points != regraded.points
    # The action rounds each rule when it scales, so allow for that, but never about full marks.
    gap = abs(reported.points - regraded.points * reported.out_of / regraded.out_of)
    return gap > 1 or (reported.points == reported.out_of) != (regraded.points == regraded.out_of)


def _settle(line: Line, sources: Sources, deadline: datetime | None) -> None:
    """Decide the line's mark, and flag what is odd about it."""
    if line.regrades:
        _mark_from_regrades(line)
    else:
        _mark_from_report(line, class_was_regraded=bool(sources.regrades))
    if line.report:
        if _is_late(line.report, deadline):
            line.flags.append("late")
        line.flags += line.report.notes
    if sources.roster and not line.on_roster:
        line.matched = False
    if not line.matched:
        line.flags.append("matches nobody on the roster" if sources.roster else "matches nobody in the export")


def _mark_from_regrades(line: Line) -> None:
    scores = {regrade.score for regrade in line.regrades if regrade.score}
    if not scores:
        line.flags.append(f"not marked: {line.regrades[0].note}")
        return
    if len(scores) > 1:
        names = ", ".join(regrade.student for regrade in line.regrades)
        line.flags.append(f"several regrades differ ({names}), so no mark")
        return
    line.mark = scores.pop()
    line.flags += [f"check the regrade: {code}" for code in _DOUBTS if code in line.regrades[0].note]
    reported = line.report.score if line.report else None
    if reported and _differ(reported, line.mark):
        line.flags.append(f"reported {reported.points:g}/{reported.out_of:g} differs from the regrade")


def _mark_from_report(line: Line, *, class_was_regraded: bool) -> None:
    report = line.report
    if report and report.score:
        if class_was_regraded:
            line.flags.append("reported a score but was not regraded, so no mark")
        else:
            line.mark = report.score
        return
    was_only_late = report is not None and any(note.startswith("late") for note in report.notes)
    if not line.flags and not was_only_late:
        line.flags.append("no score" if report and report.time else "no submission")


def _is_late(report: Report, deadline: datetime | None) -> bool:
    if deadline is None or not report.time:
        return report.late
    time = _time(report.time)
    if time is None:
        raise UsageError(
            f"{report.where}: cannot tell which time `{report.time}` is. Write it like 2026-03-01 17:00:00."
        )
    return time > deadline
