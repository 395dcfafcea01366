"""Play every scenario, and make sure that no failure is really the grader's steering."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pam.assignments.plans.compiler import Action
from pam.assignments.plans.session import Session
from pam.assignments.plans.settings import Scenario
from pam.checks.assignment import Evidence
from pam.results import Finding
from pam.runner.diagnosis import at
from pam.runner.pool import Runner
from pam.runner.transcript import DrawKey, Place, Start

_MOST_SUSPECTS = 4
_MOST_DRAWS_A_LINE = 500


class Test(NamedTuple):
    rule: str
    scenario: Scenario
    files: Mapping[str, bytes]
    runs: list[list[Action]]


def _play(runner: Runner, test: Test, seed: int, variation: int = 0, left_alone: Place | None = None) -> Session:
    forced = {DrawKey(*left_alone, nth): 0 for nth in range(_MOST_DRAWS_A_LINE)} if left_alone else {}
    start = Start(
        seed * 2**40 + variation * 2**32 + zlib.crc32(test.rule.encode()), forced,
        files=test.files, arguments=test.scenario.arguments, columns=test.scenario.columns,
    )  # fmt: skip
    return Session(runner, test.rule, start).play(test.runs)


def _play_fairly(runner: Runner, seed: int, test: Test) -> Session:
    """A greeting picked by a number from 0 to 5 looks like a die. Where it may have taken a roll, try without it."""
    session = _play(runner, test, seed)
    sizes = {len(options) for options in session.steered}
    draws = (draw for transcript in session.transcripts for draw in transcript.draws)
    suspects = list(dict.fromkeys(draw.place for draw in draws if draw.size in sizes))
    if session.finding is None or len(suspects) < 2:
        return session
    retries = (_play(runner, test, seed, left_alone=place) for place in suspects[:_MOST_SUSPECTS])
    return next((retry for retry in retries if retry.finding is None), session)


def mark(runner: Runner, tests: Sequence[Test], seed: int, wanted_game: str | None) -> Evidence:
    sessions = list(runner.map(partial(_play_fairly, runner, seed), tests))
    steerable = set().union(*(session.steered for session in sessions))
    findings: list[Finding] = []
    unobserved: dict[str, str | None] = {}
    transcripts: dict[str, str] = {}
    is_broken = False
    first_with: dict[object, str] = {}
    for test, session in zip(tests, sessions, strict=True):
        finding, run, hint = session.finding, session.transcripts[-1], test.scenario.hint
        if finding or test.rule == wanted_game:
            transcripts[test.rule] = session.shown()
        if finding is None:
            continue
        is_broken |= run.end.is_bad
        if run.end.is_bad and len(run.turns) == len(session.transcripts) == 1:  # Before any step, so once is enough.
            blocker = first_with.setdefault((finding.code, finding.file, finding.line), test.rule)
            if blocker == test.rule:
                findings.append(replace(finding, game=test.rule))
            else:
                unobserved[test.rule] = blocker
        elif run.end.is_bad:
            findings.append(replace(finding, game=test.rule, fix=f"{finding.fix} {hint or ''}".strip()))
        elif session.wanted - steerable and _varies(runner, test, seed, session):
            unobserved[test.rule] = None
            findings.append(_not_steerable(test, session))
        else:
            findings.append(replace(finding, game=test.rule, fix=hint or finding.fix))
    return Evidence(findings=tuple(findings), unobserved=unobserved, transcripts=transcripts, is_broken=is_broken)


def _varies(runner: Runner, test: Test, seed: int, session: Session) -> bool:
    """Whether chance decides what the program prints. A die that always shows 3 is simply wrong."""
    others = runner.map(partial(_play, runner, test, seed), range(1, 9))
    return any(other.shown() != session.shown() for other in list(others))


def _not_steerable(test: Test, session: Session) -> Finding:
    draw = next(reversed(session.transcripts[-1].draws), None)
    return Finding(
        rule=test.rule, code="not-steerable", level="warning", near_miss=True, game=test.rule,
        message=f'PAM could not set your random numbers, so "{test.scenario.title}" was not checked.',
        fix="Make one call for each die or pick, such as random.randint(1, 6), and check its range.",
        expected="a draw among the assignment's outcomes",
        actual=f"a draw among {draw.size} outcomes" if draw and draw.size else "another kind of draw",
        **at(draw.place if draw else None),
    )  # fmt: skip
