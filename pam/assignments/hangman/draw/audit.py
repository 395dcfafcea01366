"""The draw audit: does every word have the same chance? Exactly where steering allows, by sampling otherwise."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from pam.assignments.hangman.draw import fairness, odds
from pam.assignments.hangman.draw.steering import MOST_WORDS, Distribution, Outcome, Steering, predicts, values_to_try
from pam.assignments.hangman.play import players
from pam.assignments.hangman.play.driver import Fixture, Game, Table
from pam.assignments.hangman.play.scouting import Source
from pam.assignments.hangman.wording import count
from pam.results import Audit, Finding
from pam.runner.diagnosis import at
from pam.runner.transcript import Draw, Place, Start

_MOST_RUNAWAYS = 12
_NATURAL_GAMES = 20
_ONE_WORD_GAMES = 60  # Even a list of two words shows one word this often once in 2 ** 59 runs.
_FRESH_GAMES = 100
_MOST_FOREIGN = 40
_SEED_ADVICE = "Remove random.seed(...). Each seed always gives the same word, and Python seeds itself anyway."


class _Halted(Exception):
    """The audit has used up its time."""


@dataclass
class Report:
    audit: Audit | None = None  # None where the draw could not be observed.
    fault: Finding | None = None
    witness: Start | None = None  # A game that shows the fault.
    chance: float = 0.0
    distribution: Distribution | None = None
    timed_out: bool = False


class Auditor:
    def __init__(self, table: Table, battery: list[Game], record: Callable[[Game], None], source: Source) -> None:
        self._table, self._battery, self._record, self._source = table, battery, record, source
        self._words = table.lexicon.words
        self._named = [game for game in battery if game.listed_word]
        self._finished = {game.listed_word for game in self._named}
        self.starts = {game.word: game.start for game in battery if game.word}  # A way to each word that was met.
        self._games = self._runaways = 0
        self._seconds = 0.0
        # Its own words cannot be checked against the list, only against each other.
        self._foreign = 2 * sum(game.listed_word not in table.lexicon for game in self._named) > len(self._named)
        self._hangs = any(game.transcript.end.is_runaway for game in battery)

    def run(self, others: Sequence[Game]) -> Report:
        if not self._named:
            return Report()
        try:
            self._try_later_draws([*self._battery, *others])
            report = self._exact() or (Report() if self._foreign else self._sampled())
            has_own_words = self._foreign or self._source.is_pasted
            # With words of its own, an uneven draw says nothing about the list.
            return (
                Report() if has_own_words and (report.fault or len(self.starts) < min(2, len(self._words))) else report
            )
        except _Halted:
            if self._runaways >= _MOST_RUNAWAYS or len(self._finished) < min(2, len(self._words)):
                return Report()
            summary = (
                f"The program is slow, so the draw audit stopped after {count(self._games, 'game')} with no fault."
            )
            return Report(Audit(method="partial", games=self._games, summary=summary), timed_out=True)

    def _play(self, fixtures: Iterable[Fixture]) -> Iterator[Game]:
        for game in self._table.play_all(fixtures):
            self._record(game)
            self._games += 1
            if game.word and game.start.hash_seed == 1:
                self.starts.setdefault(game.word, game.start)
            self._seconds += game.seconds
            self._runaways += game.transcript.end.is_runaway
            if game.transcript.end.kind != "stopped" or game.reading.restart or game.reading.closing.turns:
                self._finished.add(game.listed_word)
            if self._runaways >= _MOST_RUNAWAYS or self._seconds > self._table.settings.limits.audit_seconds:
                raise _Halted
            yield game

    def _try_later_draws(self, games: Sequence[Game]) -> None:
        """A draw after the first guess, such as a random taunt, can crash too."""
        first: dict[Place, tuple[Game, Draw]] = {}
        for game in games if self._table.repeatable and not self._hangs else ():
            for draw in game.transcript.draws[len(game.early_draws) :]:
                first.setdefault(draw.place, (game, draw))
        fixtures = (
            game.again(f"later-{number}-{nth}", {draw.key: value})
            for number, (game, draw) in enumerate(list(first.values())[:8], 1)
            for nth, value in enumerate(values_to_try(draw))
        )
        list(self._play(fixtures))

    def _finish_each_word(self, starts: dict[str, Start]) -> None:
        """Play every word to the end, so that a fault which needs one word is found."""
        left = [word for word in starts if word not in self._finished][:MOST_WORDS]
        self._finish((f"word-{word}", starts[word]) for word in left)

    def _finish(self, starts: Iterable[tuple[str, Start]]) -> None:
        if self._table.repeatable and not self._hangs and not self._foreign:
            for _ in self._play(Fixture(name, start, players.finish) for name, start in starts):
                pass

    def _coverage(self) -> str:
        played = sum(word in self._table.lexicon for word in self._finished)
        return f"{played:,} of the {count(len(self._words), 'word')} were played to the end."

    def _exact(self) -> Report | None:
        base = self._named[0]
        if not self._table.repeatable or not base.early_draws:
            return None
        player = players.identify if self._hangs else players.finish
        most = _MOST_FOREIGN if self._foreign else MOST_WORDS
        steering = Steering(self._table, self._play, player, most)
        deciding = steering.deciding_draws(base)
        distribution = deciding and steering.distribution(base, deciding)
        if not deciding or not distribution:
            return None
        more = [f"check-{number}" for number in range(len(self._battery), _NATURAL_GAMES)]
        natural = self._play(Fixture(name, self._table.start(name), players.identify) for name in more)
        if not predicts(distribution, [*self._battery, *natural]):
            return None
        report = self._report(distribution)
        if self._foreign:
            return report
        if report.fault:
            chances = distribution.chances()
            likeliest = sorted((o for o in distribution.outcomes if o.word), key=lambda o: -chances[o.word or ""])
            if not self._holds(likeliest[:20], lambda start, n: replace(start, seed=start.seed + n + 1)):
                return None
            if not self._holds(likeliest[:: len(likeliest) // 3 + 1], lambda start, n: replace(start, hash_seed=n + 2)):
                again = Steering(self._table, self._play, players.identify, most, hash_seed=2).distribution(
                    base, deciding
                )
                if again is None or _rounded(again) != _rounded(distribution):
                    return self._sampled(fresh=True)
        self._finish_each_word({o.word: o.start for o in distribution.outcomes if o.word})
        if report.audit:
            report.audit = replace(
                report.audit, games=self._games, summary=f"{report.audit.summary} {self._coverage()}"
            )
        return report

    def _holds(self, outcomes: Sequence[Outcome], change: Callable[[Start, int], Start]) -> bool:
        """Whether these outcomes give the same words from a changed start."""
        starts = [change(outcome.start, number) for number, outcome in enumerate(outcomes)]
        fixtures = [Fixture(f"confirm-{s.seed % 10**6}-{s.hash_seed}", s, players.identify) for s in starts]
        return all(
            game.listed_word in (None, o.word) for o, game in zip(outcomes, list(self._play(fixtures)), strict=True)
        )

    def _report(self, distribution: Distribution) -> Report:
        draw, outcomes = distribution.draw, distribution.outcomes
        chances = distribution.chances()
        if not chances:
            return Report()
        if not distribution.complete:
            summary = f"The draw was steered through {len(outcomes):,} of its {draw.size:,} outcomes, both ends too."
        elif draw.size:
            summary = f"The draw was steered through all {count(len(outcomes), 'outcome')}."
        else:
            summary = f"The draw, a fraction, was steered through {len(outcomes):,} values."
        audit = Audit(method="exact" if distribution.complete else "partial", games=self._games, summary=summary)
        words = list(chances) if self._foreign or self._source.is_pasted else self._words
        fault = fairness.of_distribution(distribution, words, self._named[0].transcript.seeded_at)
        likeliest = max(outcomes, key=lambda outcome: chances.get(outcome.word or "", 0))
        return Report(audit, fault, likeliest.start, distribution=distribution)

    def _sampled(self, *, fresh: bool = False) -> Report:
        """`fresh` starts a new interpreter for each game, for a draw that depends on the order of a set."""
        words = self._words
        size = _FRESH_GAMES if fresh else odds.sample_size(len(words)) if len(words) > 1 else 1
        if not self._table.plays_list:  # Each word takes several games to learn.
            size = min(size, odds.FEWEST_GAMES // 2)
        names = (f"{'fresh' if fresh else 'sample'}-{number + 1}" for number in range(size))
        fixtures = (
            Fixture(
                name, replace(self._table.start(name), watch=False, hash_seed=2 + n if fresh else 1), players.identify
            )
            for n, name in enumerate(names)
        )
        counts: Counter[str] = Counter()
        starts: dict[str, Start] = {}
        others: dict[str, list[Start]] = defaultdict(list)
        played = 0
        for played, game in enumerate(self._play(fixtures), 1):
            if game.listed_word and game.listed_word in self._table.lexicon:
                counts[game.listed_word] += 1
                if starts.setdefault(game.listed_word, game.start) is not game.start:
                    others[game.listed_word] += [game.start] * (len(others[game.listed_word]) < 8)
            if played == counts.total() == _ONE_WORD_GAMES and len(counts) == 1:
                break
            if played == round(size * odds.EARLY_LOOK) and odds.is_settled([counts[word] for word in words]):
                break
        if 2 * counts.total() < played:
            return Report()
        draws, seeded_at = self._named[0].early_draws, self._named[0].transcript.seeded_at
        place = (
            max(draws, key=lambda draw: draw.size or math.inf).place if draws else seeded_at or self._source.opened_at
        )
        fault, chance = fairness.of_sample(
            counts, played, list(counts) if self._source.is_pasted else words, place, seeded_at
        )
        if fault and seeded_at and not draws:
            fault = replace(fault, fix=_SEED_ADVICE, **at(seeded_at))
        report = Report(fault=fault, chance=chance)
        if report.fault:
            report.witness = starts[counts.most_common(1)[0][0]]
            if not fresh and self._table.repeatable and self._follows_set_order(starts):
                return self._sampled(fresh=True)
        if not fresh:
            self._finish_each_word(starts)
            # A few letters can mistake a word from outside the list for one in it, which then seems to come up often.
            common = [word for word, times in counts.most_common(3) if times > 1.4 * played / len(words)]
            self._finish((f"word-{word}-{n + 2}", s) for word in common for n, s in enumerate(others[word]))
        summary = (
            f"The draw could not be steered through every outcome, so it was sampled from {count(played, 'game')}."
        )
        report.audit = Audit(method="sampled", games=played, summary=f"{summary} {self._coverage()}")
        return report

    def _follows_set_order(self, starts: dict[str, Start]) -> bool:
        """Forked games share one order of sets, so a verdict must also hold in new interpreters."""
        tries = 3 if len(self._words) >= 20 else 24
        picks = (list(starts.items()) * tries)[:tries]
        fixtures = [
            Fixture(f"order-{n + 1}", replace(start, hash_seed=n + 2), players.identify)
            for n, (_, start) in enumerate(picks)
        ]
        return any(
            game.listed_word not in (None, word) for game, (word, _) in zip(self._play(fixtures), picks, strict=False)
        )


def _rounded(distribution: Distribution) -> dict[str, float]:
    return {word: round(chance, 9) for word, chance in distribution.chances().items()}
