"""Steer a program's draw through every outcome, and find each word's exact chance."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from math import prod

from pam.assignments.hangman.play import players
from pam.assignments.hangman.play.driver import Fixture, Game, Table
from pam.assignments.hangman.play.players import Player
from pam.runner.transcript import Draw, DrawKey, End, Start

Forced = dict[DrawKey, float]
Play = Callable[[Iterable[Fixture]], Iterator[Game]]

OUTCOMES_PER_WORD = 5
MOST_WORDS = 1000  # Past this many, only so many outcomes are played.
_SMALL_DRAW = 40
_MOST_DRAWS = 16
_EDGE = 0.0031415926  # How far inside its share of 0 to 1 a word is looked for, as a part of that share.
_FINEST = 1 / 128


@dataclass(frozen=True)
class Outcome:
    id: str
    start: Start
    chance: float
    word: str | None
    end: End
    is_blank: bool
    reached_guess: bool


@dataclass
class Distribution:
    draw: Draw  # The last draw that decides the word.
    outcomes: list[Outcome]
    slack: float = 1e-12  # How far a word's chance may be off.
    complete: bool = True

    def chances(self) -> dict[str, float]:
        totals: dict[str, float] = defaultdict(float)
        for outcome in self.outcomes:
            if outcome.word:
                totals[outcome.word] += outcome.chance
        return totals


def values_to_try(draw: Draw) -> list[float]:
    """Every other value of a small draw; otherwise both ends and a few between."""
    if not draw.size:
        return [0.0, 1 - 2**-53, 0.31, 0.67]
    spread = (
        range(draw.size) if draw.size <= _SMALL_DRAW else (0, draw.size - 1, draw.size // 3, draw.size * 2 // 3 + 1)
    )
    return [value for value in spread if value != draw.value]


class Steering:
    def __init__(self, table: Table, play: Play, player: Player, most_outcomes: int, hash_seed: int = 1) -> None:
        self._table, self._play, self._player = table, play, player
        self._most, self._hash_seed = most_outcomes, hash_seed
        self._words = len(table.lexicon.words)
        self._budget = max(OUTCOMES_PER_WORD * min(self._words, MOST_WORDS), 120)
        self._played = 0

    def _fixture(self, name: str, forced: Forced, player: Player) -> Fixture:
        """Draws that are not forced fall differently in each game, so any that matters after all will show."""
        name = name if self._hash_seed == 1 else f"{name}-again"
        return Fixture(name, replace(self._table.start(name, forced), hash_seed=self._hash_seed), player)

    def deciding_draws(self, base: Game) -> list[Draw] | None:
        """The draws that decide the word, or None if no few do. Trying the others finds their crashes too."""
        draws = base.early_draws
        if len(draws) > 1:
            by_line = defaultdict(list)
            for draw in draws:
                by_line[draw.place].append(draw)
            suspects = [
                d for d in draws if len(by_line[d.place]) <= 8 or d in (by_line[d.place][0], by_line[d.place][-1])
            ]
            if len(suspects) > _MOST_DRAWS:
                return None
            matter = [draw for number, draw in enumerate(suspects) if self._matters(base, draw, number)]
            # A choice among one cannot be varied here, but it may be a wider choice after another first draw.
            draws = [draw for draw in suspects if draw in matter or (matter and draw.size == 1)]
        held = {draw.key: draw.value for draw in draws}
        checks = self._play(self._fixture(f"held-{number}", held, players.identify) for number in (1, 2, 3))
        words = {game.listed_word for game in checks} - {None}
        return draws if draws and words == {base.listed_word} else None

    def _matters(self, base: Game, draw: Draw, number: int) -> bool:
        held = {other.key: other.value for other in base.early_draws}
        fixtures = (
            Fixture(f"vary-{number + 1}-{nth}", replace(base.start, forced=held | {draw.key: value}), players.identify)
            for nth, value in enumerate(values_to_try(draw))
        )
        return any(game.listed_word not in (None, base.listed_word) for game in self._play(fixtures))

    def distribution(self, base: Game, deciding: list[Draw]) -> Distribution | None:
        """None where there are too many outcomes, or they follow no pattern that can be proved."""
        first, sizes = deciding[0], [draw.size for draw in deciding]
        if sizes == [0]:
            return self._fraction(first) if self._words <= self._most else None
        if len(sizes) == 1 and self._most + 5 < first.size <= max(
            self._words + 5, self._budget * (self._most < self._words)
        ):
            return self._spread(first) if first.size <= self._words + 5 or self._most < MOST_WORDS else None
        if 0 in sizes or prod(sizes[:1] if _retries(deciding) else sizes) > 4 * self._budget:
            return None
        return self._tree(base, deciding)

    def _outcome(self, game: Game, chance: float) -> Outcome:
        reached = bool(game.reading.asks)
        return Outcome(game.id, game.start, chance, game.listed_word, game.transcript.end, game.is_blank, reached)

    def _spread(self, draw: Draw) -> Distribution:
        ends = self._most // 20
        values = {*range(ends), *range(draw.size - ends, draw.size)}
        values |= {draw.size * step // (self._most - 2 * ends) for step in range(self._most - 2 * ends)}
        games = self._play(self._fixture(f"draw-{value}", {draw.key: value}, self._player) for value in sorted(values))
        return Distribution(draw, [self._outcome(game, 1 / draw.size) for game in games], complete=False)

    def _tree(self, base: Game, deciding: list[Draw]) -> Distribution | None:
        """Follow chains of draws and retries, until all that is left is too unlikely to matter."""
        idle = {draw.key for draw in base.early_draws} - {draw.key for draw in deciding}
        idle_lines = {key[:2] for key in idle}
        keys = {draw.key for draw in deciding}
        outcomes, slack = [], 1e-12
        branches: list[tuple[Forced, float, Draw]] = [({}, 1.0, deciding[0])]
        while branches:
            if (rest := sum(chance for _, chance, _ in branches)) < 0.01 / self._words:
                slack += rest
                break
            self._played += sum(draw.size or self._budget + 1 for _, _, draw in branches)
            if self._played > self._budget:
                return None
            leaves = [
                (forced | {draw.key: value}, chance / draw.size)
                for forced, chance, draw in branches
                for value in range(draw.size)
            ]
            names = ["draw-" + "-".join(map(str, forced.values())) for forced, _ in leaves]
            games = self._play(
                self._fixture(name, leaf[0], self._player) for name, leaf in zip(names, leaves, strict=True)
            )
            branches = []
            for game, (forced, chance) in zip(games, leaves, strict=True):
                open_draws = (d for d in game.early_draws if d.key not in forced and d.size != 1)
                if draw := next((d for d in open_draws if d.key in keys or d.key[:2] not in idle_lines), None):
                    branches.append((forced, chance, draw))
                else:
                    outcomes.append(self._outcome(game, chance))
        return Distribution(deciding[-1], outcomes, slack)

    def _fraction(self, draw: Draw) -> Distribution | None:
        """Look just inside each word's fair share of 0 to 1, and halve any gap that hides a boundary."""
        share = 1 / self._words
        points = [(index + offset) * share for index in range(self._words) for offset in (_EDGE, 1 - _EDGE)]
        found: dict[float, Outcome] = {}
        while points:
            if len(found) + len(points) > 12 * self._words + 100:
                return None
            fixtures = [self._fixture(f"fraction-{point:.8f}", {draw.key: point}, players.identify) for point in points]
            found |= {point: self._outcome(game, 0) for point, game in zip(points, self._play(fixtures), strict=True)}
            line = sorted(found)
            runs = [word for word, _ in groupby(found[point].word for point in line) if word]
            if len(runs) != len(set(runs)):  # A word comes back, so more may hide between the points.
                return None
            points = [
                (low + high) / 2
                for low, high in pairwise(line)
                if found[low].word != found[high].word and high - low > _FINEST * share
            ]
        edges = [0.0, *((low + high) / 2 for low, high in pairwise(line)), 1.0]
        outcomes = [
            replace(found[point], chance=high - low) for point, (low, high) in zip(line, pairwise(edges), strict=True)
        ]
        return Distribution(draw, outcomes, 2.5 * _FINEST * share)


def _retries(draws: list[Draw]) -> bool:
    """Whether these look like one draw made again, in which case most branches end at the first."""
    return len({draw.size for draw in draws}) == 1 and draws[0].size > _SMALL_DRAW


def predicts(distribution: Distribution, games: Iterable[Game]) -> bool:
    """Whether games that nobody steered came out as the distribution says."""
    key = distribution.draw.key
    for game in games:
        values = {draw.key: draw.value for draw in game.early_draws}
        if not game.listed_word:
            continue
        if distribution.draw.size:
            matching = [o for o in distribution.outcomes if o.start.forced.items() <= values.items()]
        else:
            by_distance = sorted(distribution.outcomes, key=lambda o: abs(o.start.forced[key] - values.get(key, 0)))
            matching = by_distance[:3]
        if matching and all(outcome.word not in (None, game.listed_word) for outcome in matching):
            return False
    return True
