"""Join regrades, reported scores and a roster into one line for each student."""

import logging
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from datetime import datetime

from pam.course.authors import Authors, name_parts
from pam.course.exports import Sources
from pam.course.grouping import Coursework, by_assignment
from pam.course.roster import Person
from pam.course.standing import Standing
from pam.errors import UsageError


@dataclass
class Line:
    """One student's row of the gradebook."""

    person: Person
    on_roster: bool
    standings: dict[str, Standing]
    """By the assignment's title."""
    matched: bool = True
    """Whether it is known who this is."""
    doubts: list[str] = field(default_factory=list)
    """What is odd about who this is."""

    @property
    def label(self) -> str:
        person = self.person
        return person.username or person.name or person.identifier or person.email

    @property
    def has_mark(self) -> bool:
        return any(standing.mark for standing in self.standings.values())

    @property
    def flags(self) -> list[str]:
        """What the instructor should look at. Among several assignments, each flag names its own."""
        flags = []
        for title, standing in self.standings.items():
            flags += [f"{title}: {flag}" if len(self.standings) > 1 else flag for flag in standing.flags]
        return flags + self.doubts


class Gradebook:
    """The assignments' titles, and a line for each student."""

    def __init__(self, titles: list[str]) -> None:
        self.titles = titles
        self.lines: list[Line] = []
        self._index: dict[tuple[str, str], Line] = {}

    def new_line(self, person: Person, *, on_roster: bool) -> Line:
        self.lines.append(Line(replace(person), on_roster, {title: Standing() for title in self.titles}))
        return self.lines[-1]

    def line_of(self, person: Person, *, on_roster: bool) -> Line:
        """The person's line, found by username, id or email, and made if there is none."""
        keys = _keys(person)
        known = (self._index[key] for key in keys if key in self._index)
        line = next((line for line in known if not _contradict(line.person, person)), None)
        if line is None:
            line = self.new_line(person, on_roster=on_roster)
        for name, value in vars(person).items():
            if not getattr(line.person, name):
                setattr(line.person, name, value)
        for key in keys:
            self._index.setdefault(key, line)
        return line


def _keys(person: Person) -> list[tuple[str, str]]:
    """Each way to look a person up, as its kind and its value."""
    values = {
        "username": person.username,
        "id": person.identifier.lstrip("0"),  # A spreadsheet may have dropped the zeros from one file's ids.
        "email": person.email,
        "canvas": person.canvas_id,
    }
    return [("email" if "@" in value else kind, value.lower()) for kind, value in values.items() if value]


def _contradict(one: Person, other: Person) -> bool:
    return bool(one.username and other.username and one.username.lower() != other.username.lower())


def join(sources: Sources, deadline: datetime | None) -> Gradebook:
    """The lines are in order of name, with those who match nobody last."""
    assignments = by_assignment(sources)
    _check_times(assignments, deadline)
    book = Gradebook([work.title for work in assignments])
    _enter_roster(book, sources.roster)
    for work in assignments:
        _enter_reports(book, work)
    _assign_regrades(book, assignments)
    for work in assignments:
        for line in book.lines:
            line.standings[work.title].settle(deadline, class_was_regraded=bool(work.batches))
    _flag_identities(book.lines, has_roster=bool(sources.roster))
    book.lines.sort(key=lambda line: (not line.matched, line.label.lower()))
    return book


def _check_times(assignments: list[Coursework], deadline: datetime | None) -> None:
    timed = [work for work in assignments if any(report.time for report in work.reports)]
    if deadline and len(timed) > 1:
        titles = " and ".join(work.title for work in timed)
        raise UsageError(f"One --deadline cannot serve {titles}. Leave it out, or make a gradebook of each.")
    if deadline and not timed:
        logging.getLogger("pam").warning("None of these files has submission times, so --deadline flags nobody.")
    for work in timed:
        if all(report.is_self_dated for report in work.reports):
            logging.getLogger("pam").warning(
                "Classroom 50 judges lateness by commit dates, which students set. "
                "Add the file from `pam collect` for the times at which GitHub saw the pushes."
            )


def _enter_roster(book: Gradebook, roster: list[Person]) -> None:
    for person in roster:
        line = book.line_of(person, on_roster=True)
        known = line.person
        for one, other in ((known.identifier, person.identifier), (known.canvas_id, person.canvas_id)):
            if other and one.lstrip("0") != other.lstrip("0") and "@" not in one + other:
                raise UsageError(f"The roster gives {line.label} two ids, {one} and {other}. Keep one.")
        if person.name and sorted(name_parts(person.name)) != sorted(name_parts(known.name)):
            line.doubts.append(f"the roster also calls this student {person.name}")


def _enter_reports(book: Gradebook, work: Coursework) -> None:
    """`pam collect` does not know who is in a team, so its row goes to those whom Classroom 50 names."""
    owners: defaultdict[str, list[Person]] = defaultdict(list)
    for report in work.reports:
        if report.is_self_dated and report.repository:
            owners[report.repository.lower()] += report.members
    for report in work.reports:
        members = report.members
        if not report.is_self_dated and report.repository.lower() in owners:
            members = owners[report.repository.lower()]
        for member in members:
            book.line_of(member, on_roster=False).standings[work.title].add(report)


def _assign_regrades(book: Gradebook, assignments: list[Coursework]) -> None:
    known = list(book.lines)
    strangers: dict[str, Line] = {}
    for work in assignments:
        authors = _authors(known, work)
        for regrade in work.regrades:
            match = authors.of(regrade.student)
            wording = "taken to be" if match.authors else "may be"
            for number in match.doubtful:
                known[number].standings[work.title].flags.append(f"{wording} the author of {regrade.student}")
            for number in match.authors:
                known[number].standings[work.title].regrades.append(regrade)
            if match.authors:
                continue
            if regrade.student not in strangers:
                strangers[regrade.student] = book.new_line(Person(name=regrade.student), on_roster=False)
                # Where the files name nobody else, the regrade's own name is all that there is to know.
                strangers[regrade.student].matched = not known
            strangers[regrade.student].standings[work.title].regrades.append(regrade)


def _authors(lines: list[Line], work: Coursework) -> Authors:
    repositories = defaultdict(list)
    for number, line in enumerate(lines):
        report = line.standings[work.title].report
        if report and report.repository:
            repositories[report.repository.lower()].append(number)
    names = [regrade.student for regrade in work.regrades]
    return Authors([line.person for line in lines], repositories, names, work.title)


def _flag_identities(lines: list[Line], *, has_roster: bool) -> None:
    ids = Counter(key for line in lines for key in set(_keys(line.person)))
    for line in lines:
        if has_roster and not line.on_roster:
            line.matched = False
        if not line.matched:
            line.doubts.append("matches nobody on the roster" if has_roster else "matches nobody in the export")
        if any(ids[key] > 1 for key in _keys(line.person)):
            line.doubts.append("shares an id with another account")
