"""The statistics: how unusual a win count is, and whether sampled words are drawn evenly.

scipy takes longer to import than most grades take, so it is imported only where the answer is in doubt.
"""

import math
from collections.abc import Sequence
from itertools import pairwise

GAMES_PER_WORD = 20
FEWEST_GAMES, MOST_GAMES = 400, 4000
EARLY_LOOK = 0.6  # The part of the sample after which it may stop.
MISSING_LEVEL, EARLY_MISSING_LEVEL = 5e-7, 1e-9
UNEVEN_LEVEL = 1e-8  # Nominal: chi-square's tail is too thin at 20 games a word. docs/fairness.md has the true level.


def chance_of_wins(wins: int, games: int, rate: float) -> float:
    """The two-sided binomial probability of a win count at most as likely as this one."""
    if wins == min(games, math.floor((games + 1) * rate)):
        return 1.0  # No count is likelier.
    from scipy.special import gammaln, xlog1py, xlogy

    def probability(k: int) -> float:
        ways = gammaln(games + 1) - gammaln(k + 1) - gammaln(games - k + 1)
        return math.exp(ways + xlogy(k, rate) + xlog1py(games - k, -rate))

    observed = probability(wins)
    total = sum(p for p in map(probability, range(games + 1)) if p <= observed * (1 + 1e-7))
    return min(1.0, float(f"{total:.12g}"))


def sample_size(words: int) -> int:
    return min(max(GAMES_PER_WORD * words, FEWEST_GAMES), MOST_GAMES)


def chance_of_missing(words: int, games: int, seen: int) -> float:
    """The exact probability that a fair draw shows at most this many different words."""
    if seen >= min(words, games):
        return 1.0
    import numpy

    repeat = numpy.arange(seen + 1) / words
    spread = numpy.zeros(seen + 1)
    spread[0] = 1.0
    for _ in range(games):
        fresh = spread[:-1] * (1 - repeat[:-1])
        spread *= repeat
        spread[1:] += fresh
    return min(1.0, float(spread.sum()))


def _spread(counts: Sequence[int], per_pool: float) -> tuple[float, int]:
    """Chi-square and its degrees of freedom. Neighbours are pooled until each pool expects `per_pool` games."""
    games, words = sum(counts), len(counts)
    pools = min(words, round(games / per_pool))
    edges = [words * pool // pools for pool in range(pools + 1)] if pools > 1 else []
    statistic = 0.0
    for low, high in pairwise(edges):
        expected = games * (high - low) / words
        statistic += (sum(counts[low:high]) - expected) ** 2 / expected
    return statistic, max(pools - 1, 0)


def is_settled(counts: Sequence[int]) -> bool:
    """At the early look: whether the draw is so plainly fair, or so plainly unfair, that more games are wasted."""
    seen = sum(map(bool, counts))
    if seen < len(counts):
        return chance_of_missing(len(counts), sum(counts), seen) <= EARLY_MISSING_LEVEL
    statistic, freedom = _spread(counts, GAMES_PER_WORD * EARLY_LOOK)
    return statistic <= freedom + 1.5 * math.sqrt(2 * freedom)


def chance_of_uneven(counts: Sequence[int]) -> float:
    """Chi-square's probability of counts this uneven, or 1 where they are nowhere near the level."""
    statistic, freedom = _spread(counts, GAMES_PER_WORD)
    if statistic <= freedom + 3 * math.sqrt(2 * freedom):
        return 1.0
    from scipy.special import chdtrc

    return float(chdtrc(freedom, statistic))
