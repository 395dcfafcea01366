"""The statistics: how unusual a win count is, and whether sampled words are drawn evenly.

scipy takes longer to import than most grades take, so it is imported only where the answer is in doubt.
"""

import math
from collections.abc import Sequence

GAMES_PER_WORD = 20
FEWEST_GAMES, MOST_GAMES = 400, 4000
MISSING_LEVEL = 5e-7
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


def chance_of_uneven(counts: Sequence[int]) -> float:
    """Chi-square's probability of counts this uneven. Neighbours are pooled until each pool expects 20 games."""
    games, words = sum(counts), len(counts)
    pools = min(words, round(games / GAMES_PER_WORD))
    if pools < 2:
        return 1.0
    edges = [words * pool // pools for pool in range(pools + 1)]
    statistic = 0.0
    for low, high in zip(edges, edges[1:], strict=False):
        expected = games * (high - low) / words
        statistic += (sum(counts[low:high]) - expected) ** 2 / expected
    if statistic < pools - 1 + 3 * math.sqrt(2 * (pools - 1)):
        return 1.0  # Within three standard deviations, so nowhere near the level.
    from scipy.special import chdtrc

    return float(chdtrc(pools - 1, statistic))
