"""Join regrades, reported scores and a roster into one line for each student."""

import logging
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Container
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from pam.course.exports import Person, Regrade, Report, Score, Sources
from pam.errors import UsageError

# Findings after which a mark may not be the student's due.
_DOUBTS = ("no-script", "not-a-script", "several-scripts", "too-large", "not-steerable")


@dataclass
class Line:
    person: Person
    on_roster: bool
    report: Report | None = None
    regrades: list[Regrade] = field(default_factory=list)
    mark: Score | None = None
    flags: list[str] = field(default_factory=list)
    matched: bool = True  # Whether it is known who this is.

    @property
    def label(self) -> str:
        person = self.person
        return person.username or person.name or person.identifier or person.email


class _Book:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self._index: dict[tuple[str, str], Line] = {}

    def line_of(self, person: Person, *, on_roster: bool) -> Line:
        """The person's line, found by username, id or email, and made if there is none."""
        # A spreadsheet may have dropped the zeros from one file's ids.
        values = {"username": person.username, "id": person.identifier.lstrip("0"), "email": person.email}
        keys = [("email" if "@" in value else kind, value.lower()) for kind, value in values.items() if value]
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


def _contradict(one: Person, other: Person) -> bool:
    return bool(one.username and other.username and one.username.lower() != other.username.lower())


def join(sources: Sources, deadline: datetime | None, max_score: int | None) -> list[Line]:
    if deadline and not any(report.time for report in sources.reports):
        logging.getLogger("pam").warning("None of these files has submission times, so --deadline flags nobody.")
    book = _Book()
    for person in sources.roster:
        line = book.line_of(person, on_roster=True)
        one, other = line.person.identifier, person.identifier
        if other and one.lstrip("0") != other.lstrip("0") and "@" not in one + other:
            raise UsageError(f"The roster gives {line.label} two ids, {one} and {other}. Keep one.")
    for report in sources.reports:
        for member in report.members:
            line = book.line_of(member, on_roster=False)
            if line.report is None or _is_newer(report, line.report):
                line.report = report
    _assign_regrades(book, sources.regrades)
    ids = Counter(line.person.identifier for line in book.lines if line.person.identifier)
    for line in book.lines:
        _settle(line, sources, deadline)
        if ids[line.person.identifier] > 1:
            line.flags.append("shares an id with another account")
        if line.mark and max_score:
            line.mark = Score(round(line.mark.points * max_score / line.mark.out_of, 2), max_score)
    return sorted(book.lines, key=lambda line: (not line.matched, line.label.lower()))


def _time(text: str) -> datetime | None:
    try:
        moment = datetime.fromisoformat(text.removesuffix("UTC").strip().replace("/", "-"))
    except ValueError:
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _is_newer(report: Report, other: Report) -> bool:
    """Exports list attempts newest first, unless someone has sorted them."""
    time, other_time = _time(report.time), _time(other.time)
    return time > other_time if time and other_time else other.score is None and report.score is not None


def _plain(name: str) -> list[str]:
    unaccented = "".join(c for c in unicodedata.normalize("NFKD", name.lower()) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", unaccented.replace("'", ""))


def _assign_regrades(book: _Book, regrades: list[Regrade]) -> None:
    """A regrade is named after a repository, a username, an id, or a file like Surname_Initial_Title."""
    repositories, surnames = defaultdict(list), defaultdict(list)
    accounts: dict[str, Line] = {}
    for line in book.lines:
        person = line.person
        accounts |= {name.lower(): line for name in (person.identifier, person.email, person.username) if name}
        if line.report and line.report.repository:
            repositories[line.report.repository.lower()].append(line)
        last, _, first = person.name.partition(",")
        words = _plain(f"{first} {last}")
        for cut in range(1, len(words)):
            surnames["".join(words[cut:]), words[0][0]].append(line)
    owners = {name: [line] for name, line in accounts.items()} | repositories
    names = [regrade.student.lower() for regrade in regrades]
    prefix, explained = _prefix(names, owners)
    for regrade, name in zip(regrades, names, strict=True):
        words = _plain(name)
        alike = [line for cut in range(1, len(words)) for line in surnames.get(("".join(words[:cut]), words[cut]), ())]
        lines = owners.get(name) or owners.get(name.removeprefix(prefix)) or (alike if len(alike) == 1 else [])
        for line in lines if name not in owners and name.removeprefix(prefix) in owners and explained == 1 else ():
            line.flags.append(f"taken to be the author of {regrade.student}")
        if not lines:
            for line in alike or owners.get(re.split("[-_/]", name)[-1], []):
                line.flags.append(f"may be the author of {regrade.student}")
            lines = [Line(Person(name=regrade.student), on_roster=False, matched=not owners and not surnames)]
            book.lines += lines
        for line in lines:
            line.regrades.append(regrade)


def _prefix(names: list[str], owners: Container[str]) -> tuple[str, int]:
    """The assignment's prefix, and how many names it explains. Both it and the usernames may hold hyphens."""
    starts = Counter(name[: cut.end()] for name in names for cut in re.finditer("[-_]", name))
    common = sorted((prefix for prefix, count in starts.items() if 2 * count > len(names)), key=len)
    tried = [(prefix, sum(n.startswith(prefix) and n[len(prefix) :] in owners for n in names)) for prefix in common]
    return max(tried, key=lambda pair: pair[1], default=("", 0))


def _differ(reported: Score, regraded: Score) -> bool:
    if reported.out_of == regraded.out_of:
        return reported.points != regraded.points
    # The action rounds each rule when it scales, so allow for that, but never about full marks.
    gap = abs(reported.points - regraded.points * reported.out_of / regraded.out_of)
    return gap > 1 or (reported.points == reported.out_of) != (regraded.points == regraded.out_of)


def _settle(line: Line, sources: Sources, deadline: datetime | None) -> None:
    report, flags = line.report, line.flags
    reported = report.score if report else None
    scores = {regrade.score for regrade in line.regrades if regrade.score}
    if len(scores) > 1:
        flags.append(f"several regrades differ ({', '.join(r.student for r in line.regrades)}), so no mark")
    elif scores:
        line.mark = scores.pop()
        flags += [f"check the regrade: {code}" for code in _DOUBTS if code in line.regrades[0].note]
        if reported and _differ(reported, line.mark):
            flags.append(f"reported {reported.points:g}/{reported.out_of:g} differs from the regrade")
    elif line.regrades:
        flags.append(f"not marked: {line.regrades[0].note}")
    elif reported and sources.regrades:
        flags.append("reported a score but was not regraded, so no mark")
    elif reported:
        line.mark = reported
    elif not flags and not (report and any(note.startswith("late") for note in report.notes)):
        flags.append("no score" if report and report.time else "no submission")
    if report:
        flags += ["late"] * _is_late(report, deadline) + report.notes
    if sources.roster and not line.on_roster:
        line.matched = False
    if not line.matched:
        flags.append("matches nobody on the roster" if sources.roster else "matches nobody in the export")


def _is_late(report: Report, deadline: datetime | None) -> bool:
    if deadline is None or not report.time:
        return report.late
    time = _time(report.time)
    if time is None:
        raise UsageError(
            f"{report.where}: cannot tell which time `{report.time}` is. Write it like 2026-03-01 17:00:00."
        )
    return time > deadline
