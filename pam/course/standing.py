"""Decide one student's mark in one assignment, and flag what is odd about it."""

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from pam.course.exports import Regrade, Report, Score
from pam.errors import UsageError
from pam.reports import doubts, sheets


@dataclass
class Standing:
    """How one student stands in one assignment."""

    report: Report | None = None
    """What a platform recorded of the attempt that counts."""
    regrades: list[Regrade] = field(default_factory=list)
    """The batch results that were matched to this student."""
    mark: Score | None = None
    """What counts. None where there is no score, or no telling which is right."""
    flags: list[str] = field(default_factory=list)
    """What the instructor should look at."""

    def add(self, report: Report) -> None:
        known = self.report
        if known is None:
            self.report = report
        elif known.is_self_dated == report.is_self_dated:
            self.report = _later(known, report)
        elif known.is_self_dated:
            self.report = _timed_by(report, known)
        else:
            self.report = _timed_by(known, report)

    def settle(self, deadline: datetime | None, *, class_was_regraded: bool) -> None:
        if self.regrades:
            self._mark_from_regrades()
        else:
            self._mark_from_report(class_was_regraded=class_was_regraded)
        if self.report:
            if _is_late(self.report, deadline):
                self.flags.append("late")
            elif deadline and self.report.time and self.report.is_self_dated:
                self.flags.append("on time only by the commit's date, which the student sets")
            self.flags += self.report.notes

    def _mark_from_regrades(self) -> None:
        scores = {regrade.score for regrade in self.regrades if regrade.score}
        if len(scores) > 1:
            names = ", ".join(regrade.student for regrade in self.regrades)
            self.flags.append(f"several regrades differ ({names}), so no mark")
            return
        self.flags += dict.fromkeys(flag for regrade in self.regrades for flag in _flags_of(regrade))
        self.mark = next(iter(scores), None)
        reported = self.report.score if self.report else None
        comparable = next((regrade.visible for regrade in self.regrades if regrade.visible), self.mark)
        if comparable and reported and _differ(reported, comparable):
            self.flags.append(f"reported {reported.points:g}/{reported.out_of:g} differs from the regrade")

    def _mark_from_report(self, *, class_was_regraded: bool) -> None:
        report = self.report
        if report and report.score:
            if class_was_regraded:
                self.flags.append("reported a score but was not regraded, so no mark")
            else:
                self.mark = report.score
            return
        was_only_late = report is not None and any(note.startswith("late") for note in report.notes)
        if not self.flags and not was_only_late:
            self.flags.append("no score" if report and report.time else "no submission")


def _flags_of(regrade: Regrade) -> list[str]:
    if regrade.score is None:
        return [f"not marked: {regrade.note}"]
    codes, found, rules = regrade.note.partition(sheets.UNCHECKED)
    reasons = [code for code in doubts.ABOUT_THE_FILES if code in codes]
    if found:
        reasons.append(found + rules)
    elif "not-steerable" in codes:  # Version 1's results.csv has only this code to show for an unchecked rule.
        reasons.append("not-steerable")
    return [f"check the regrade: {reason}" for reason in reasons]


def _time(text: str) -> datetime | None:
    try:
        moment = datetime.fromisoformat(text.removesuffix("UTC").strip().replace("/", "-"))
    except ValueError:
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _later(known: Report, report: Report) -> Report:
    """The newer of two exports' reports. Where that goes by dates that the student set, a difference is noted."""
    time, known_time = _time(report.time), _time(known.time)
    is_newer = time > known_time if time and known_time else known.score is None and report.score is not None
    later = report if is_newer else known
    if later.is_self_dated and known.score and report.score and known.score != report.score:
        return replace(later, notes=[*later.notes, "the exports give different scores, so give only the newest"])
    return later


def _timed_by(pushed: Report, released: Report) -> Report:
    """Classroom 50's score, with the time at which GitHub saw the push."""
    notes = [*pushed.notes, *released.notes]
    if not pushed.time:
        return replace(released, repository=released.repository or pushed.repository, notes=notes)
    push_time, commit_time = _time(pushed.time), _time(released.time)
    # The platform's newest attempt may be later than the push that was collected.
    is_another_attempt = bool(push_time and commit_time and commit_time > push_time)
    late = released.late and not is_another_attempt
    return replace(pushed, score=pushed.score or released.score, late=late, notes=notes)


def _differ(reported: Score, regraded: Score) -> bool:
    if reported.out_of == regraded.out_of:
        return reported.points != regraded.points
    # The action rounds each rule when it scales, so allow for that, but never about full marks.
    gap = abs(reported.points - regraded.points * reported.out_of / regraded.out_of)
    return gap > 1 or (reported.points == reported.out_of) != (regraded.points == regraded.out_of)


def _is_late(report: Report, deadline: datetime | None) -> bool:
    if deadline is None or not report.time:
        return report.late
    time = _time(report.time)
    if time is None:
        raise UsageError(
            f"{report.where}: cannot tell which time `{report.time}` is. Write it like 2026-03-01 17:00:00."
        )
    return time > deadline
