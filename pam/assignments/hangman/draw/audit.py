"""The draw audit: does every word have the same chance? Exactly where steering allows, by sampling otherwise."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pam.assignments.hangman import wording
from pam.assignments.hangman.draw import exact, sampled
from pam.assignments.hangman.draw.logbook import Halted, Logbook
from pam.assignments.hangman.draw.report import Report
from pam.assignments.hangman.judge.games import Judge, JudgedGame
from pam.assignments.hangman.play.driver import Driver
from pam.assignments.hangman.play.game import Game, GamePlan
from pam.checks.steering import values_to_try
from pam.results import Audit
from pam.runner.transcript import Draw, Place, Start

_MOST_LATER_DRAWS = 8


class Audited(NamedTuple):
    report: Report
    games: Sequence[JudgedGame]  # Only those that showed something new, and the wanted one.
    starts: Mapping[str, Start]  # A way to each word that the battery or the audit met.


def run(
    driver: Driver, judge: Judge, battery: Sequence[JudgedGame], probes: Sequence[JudgedGame], wanted_game: str | None
) -> Audited:
    log = Logbook(driver, judge, battery, wanted_game)
    try:
        report = _audit(log, [judged.game for judged in (*battery, *probes)])
    except Halted:
        report = _cut_short(log)
    return Audited(report, log.kept, log.starts)


def _audit(log: Logbook, earlier_games: Sequence[Game]) -> Report:
    if not log.with_word:
        return Report()
    if log.driver.profile.repeatable and not log.hangs:
        log.play_for_faults(_varying_later_draws(earlier_games))
    report = exact.audit(log)
    if report is None:
        report = Report() if log.plays_other_words else sampled.audit(log)
    # With words of its own, an uneven draw says nothing about the list.
    if log.has_own_words and (report.fault or len(log.starts) < _words_needed(log)):
        return Report()
    return report


def _cut_short(log: Logbook) -> Report:
    if log.met_too_many_hangs or len(log.finished) < _words_needed(log):
        return Report()
    summary = wording.audit_cut_short(log.games_played)
    return Report(Audit(method="partial", games=log.games_played, summary=summary), timed_out=True)


def _words_needed(log: Logbook) -> int:
    """How many different words show that there is a draw at all."""
    return min(2, len(log.driver.word_list.words))


def _varying_later_draws(games: Sequence[Game]) -> Iterator[GamePlan]:
    """A draw after the first guess, such as a random taunt, can crash too."""
    first_on_line: dict[Place, tuple[Game, Draw]] = {}
    for game in games:
        for draw in game.transcript.draws[len(game.early_draws) :]:
            first_on_line.setdefault(draw.place, (game, draw))
    for number, (game, draw) in enumerate(list(first_on_line.values())[:_MOST_LATER_DRAWS], 1):
        for nth, value in enumerate(values_to_try(draw)):
            yield game.again(f"later-{number}-{nth}", {draw.key: value})
