"""Run an assignment's checks on one program, and make sure that each verdict is the program's own.

Checks run one after another, in the order written, so no result depends on the number of cores.
"""

import posixpath
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pam.checks import forcing, wording
from pam.checks.assignment import Evidence
from pam.checks.attempt import Attempt, Conditions
from pam.checks.declaring import Check
from pam.checks.driver import Seat, seat_at, unsteered_draws
from pam.checks.game import may_be_leftover, require_start
from pam.checks.program import Program
from pam.checks.stops import Blocked, Broke, Failed, Failure, Leftover, Mismatch, Stop, Undecided
from pam.results import Finding
from pam.runner.pool import Runner
from pam.runner.transcript import Place

_MOST_SUSPECTS = 4
_TRIES_AGAINST_LUCK = 24  # A coin falls the right way this often once in 16 million tries.


def examine(runner: Runner, checks: Sequence[Check], conditions: Conditions, wanted_game: str | None) -> Evidence:
    with seat_at(runner) as seat:
        while True:
            try:
                return _Examination(seat, conditions).of(checks, wanted_game)
            except Leftover as leftover:
                name = leftover.name
                companions = {f"{name}-wal", f"{name}-shm", f"{name}-journal"}  # SQLite's.
                conditions = replace(conditions, withheld=conditions.withheld | {name} | companions)


class _Examination:
    def __init__(self, seat: Seat, conditions: Conditions) -> None:
        self._seat, self._conditions = seat, conditions
        self._attempts: dict[str, Attempt] = {}
        self._unobserved: dict[str, str | None] = {}
        self._charged: dict[object, str] = {}  # The rule that each crash at the start is reported under.
        self._lucky: set[str] = set()  # The checks that passed under one seed and not under another.

    def of(self, checks: Sequence[Check], wanted_game: str | None) -> Evidence:
        for check in checks:
            self._attempts[check.id] = self._fair_attempt(check)
        findings, transcripts = [], {}
        for check in checks:
            attempt = self._attempts[check.id]
            if attempt.witness and (attempt.stop or check.id == wanted_game):
                transcripts[check.id] = attempt.shown()
            if finding := self._finding(check, attempt):
                findings.append(replace(finding, rule=check.id, game=check.id if attempt.witness else None))
        stopped = [attempt for attempt in self._attempts.values() if attempt.stop]
        is_broken = any(run.end.is_bad for attempt in stopped for run in attempt.transcripts)
        return Evidence(
            findings=tuple(findings), unobserved=self._unobserved, transcripts=transcripts, is_broken=is_broken
        )

    def _attempt(self, check: Check, conditions: Conditions) -> Attempt:
        earlier = {rule: other.stop is None for rule, other in self._attempts.items()}
        attempt = Attempt(check.id, self._seat, conditions, earlier)
        function = check.function
        if conditions.wishes_from_start and check.with_early_draws:
            function = check.with_early_draws
        try:
            function(Program(attempt))
            for driver in attempt.drivers:
                require_start(driver)
        except Leftover:
            raise
        except Stop as stop:
            stop.driver = stop.driver or attempt.witness
            attempt.stop = stop
        finally:
            self._seat.vacate()
        return attempt

    def _fair_attempt(self, check: Check) -> Attempt:
        """The attempt that counts: not one that failed because of the grader, and not one that passed by luck."""
        attempt = self._attempt(check, self._conditions)
        if isinstance(attempt.stop, Failure) and not any(run.end.is_runaway for run in attempt.transcripts):
            retries = (self._attempt(check, conditions) for conditions in self._other_conditions(check, attempt))
            attempt = next((retry for retry in retries if retry.stop is None), attempt)
        if attempt.stop is None and _may_be_luck(attempt):
            for variation in range(1, _TRIES_AGAINST_LUCK + 1):
                other = self._attempt(check, replace(attempt.conditions, variation=variation))
                if other.stop:
                    self._lucky.add(check.id)
                    return other
        return attempt

    def _other_conditions(self, check: Check, attempt: Attempt) -> Iterator[Conditions]:
        """Conditions under which a correct program would have passed, if the first were unfair to it."""
        conditions, runs = attempt.conditions, attempt.transcripts
        # A program may roll before it asks the player to, and only show the roll afterwards.
        forces_draws = check.with_early_draws or any(driver.wishes() for driver in attempt.drivers)
        timings = [conditions]
        if forces_draws and any(unsteered_draws(run) or run.seeded_at for run in runs):
            timings.append(replace(conditions, wishes_from_start=True))
        yield from timings[1:]
        for timing in timings:
            yield from (replace(timing, left_alone=place) for place in _lines_that_may_steal_a_draw(attempt))
        # A file of scores that the student committed makes a first run look like a later one.
        for name in self._submitted_files_read(attempt)[:_MOST_SUSPECTS]:
            yield replace(conditions, withheld=conditions.withheld | {name})

    def _submitted_files_read(self, attempt: Attempt) -> list[str]:
        program = self._seat.runner.program
        names = []
        for driver in attempt.drivers:
            for opened in (opened for run in driver.transcripts for opened in run.opened):
                path = posixpath.normpath(posixpath.join(posixpath.dirname(program.script), opened.name))
                name = posixpath.normpath(opened.name)
                is_ours = name in driver.start.files or name in driver.start.withheld
                if path in program.files and may_be_leftover(name) and not is_ours:
                    names.append(name)
        return list(dict.fromkeys(names))

    def _finding(self, check: Check, attempt: Attempt) -> Finding | None:
        stop = attempt.stop
        if isinstance(stop, Broke):
            return self._of_crash(check, stop)
        if isinstance(stop, Undecided):
            return self._of_doubt(check, stop.reason)
        if isinstance(stop, Failed):
            return self._of_failure(check, attempt, stop)
        if isinstance(stop, Blocked):
            # Where that check was skipped too, the student must go to whatever held it up.
            self._unobserved[check.id] = self._unobserved.get(stop.rule, stop.rule)
        return None

    def _of_doubt(self, check: Check, reason: Mismatch) -> Finding:
        self._unobserved[check.id] = None
        return wording.doubt(check, reason)

    def _of_crash(self, check: Check, stop: Broke) -> Finding | None:
        finding = stop.finding
        assert stop.driver
        runs = stop.driver.transcripts
        if runs[-1].end.cut_short:
            self._unobserved[check.id] = self._first_to_hang(check)
            return wording.doubt(check, Mismatch("cut-short"))
        if len(runs) > 1 or len(runs[0].turns) > 1:
            return replace(finding, fix=f"{finding.fix} {check.hint or ''}".strip())
        # It broke before any input, so every check would say the same. Once is enough.
        first = self._charged.setdefault((finding.code, finding.file, finding.line), check.id)
        if first == check.id:
            return finding
        self._unobserved[check.id] = first
        return None

    def _first_to_hang(self, victim: Check) -> str | None:
        for rule, attempt in self._attempts.items():
            if rule != victim.id and attempt.stop and any(run.end.is_runaway for run in attempt.transcripts):
                return rule
        return None

    def _of_failure(self, check: Check, attempt: Attempt, stop: Failed) -> Finding:
        """A failure after a forced draw that the program did not take may be the draw's fault, or nobody's."""
        ungranted = list(stop.driver.ungranted()) if stop.driver else []
        drivers = (driver for other in self._attempts.values() for driver in other.drivers)
        steerable = {forcing.kind_of(wish) for driver in drivers for wish in driver.granted()}
        for placed, run in ungranted:
            if mismatch := forcing.wrong_range(placed, run, is_steerable=forcing.kind_of(placed.wish) in steerable):
                return wording.failure(check, mismatch, stop.driver, stop.step)
        is_unsteered = any(forcing.kind_of(placed.wish) not in steerable for placed, _ in ungranted)
        if check.id in self._lucky or (is_unsteered and self._varies(check, attempt)):
            return self._of_doubt(check, forcing.not_steerable(attempt.transcripts[-1]))
        return wording.failure(check, stop.mismatch, stop.driver, stop.step)

    def _varies(self, check: Check, attempt: Attempt) -> bool:
        """Whether chance decides what the program prints. A die that always shows 3 is simply wrong."""
        others = (replace(attempt.conditions, variation=number + 1) for number in range(_TRIES_AGAINST_LUCK))
        return any(self._attempt(check, conditions).shown() != attempt.shown() for conditions in others)


def _may_be_luck(attempt: Attempt) -> bool:
    """Whether a forced draw was not taken, and chance may have decided in its place."""
    for driver in attempt.drivers:
        for _, run in driver.ungranted():
            if unsteered_draws(run) or not run.granted:
                return True
    return False


def _lines_that_may_steal_a_draw(attempt: Attempt) -> list[Place]:
    """A greeting that is picked by a number from 0 to 5 looks like a die, and may have taken a roll."""
    sizes = {wish.size for driver in attempt.drivers for wish in driver.granted()}
    draws = (draw for run in attempt.transcripts for draw in run.draws)
    places = list(dict.fromkeys(draw.place for draw in draws if draw.size in sizes))
    return places[:_MOST_SUSPECTS] if len(places) > 1 else []
