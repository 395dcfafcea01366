"""Decide from exact chances, or from a sample, whether every word has the same chance."""

import math
from collections import Counter
from collections.abc import Sequence

from pam.assignments.hangman.draw import odds
from pam.assignments.hangman.draw.steering import Distribution
from pam.assignments.hangman.wording import count, say
from pam.results import Finding
from pam.runner.diagnosis import quoted
from pam.runner.transcript import Place


def of_distribution(distribution: Distribution, words: Sequence[str], seeded_at: Place | None) -> Finding | None:
    listed, draw = set(words), distribution.draw
    chances = {word: chance for word, chance in distribution.chances().items() if word in listed}
    if not chances:
        return None
    likely, unlikely = max(chances, key=chances.__getitem__), min(chances, key=chances.__getitem__)
    wanted = f"each of the {count(len(words), 'word')} equally often"
    if missing := _never_drawn(distribution, words, chances):
        if len(chances) == 1:
            return _same_word(likely, draw.place, seeded_at)
        actual = f"only {count(len(chances) if distribution.complete else draw.size, 'word')} can come up"
        return say("word-never-drawn", draw.place, wanted, actual, words=_some(missing), never="can never be chosen")
    if chances[likely] - chances[unlikely] <= distribution.slack:
        return None
    actual = ", ".join(f"{quoted(word)} once in {1 / chances[word]:.0f} starts" for word in (likely, unlikely))
    times = chances[likely] / chances[unlikely]
    ratio = f"is {round(times, 2 if times < 1.5 else 1):g} times as likely as"
    return say("uneven-draw", draw.place, wanted, actual, likely=quoted(likely), unlikely=quoted(unlikely), ratio=ratio)


def _never_drawn(distribution: Distribution, words: Sequence[str], chances: dict[str, float]) -> list[str]:
    outcomes = distribution.outcomes
    missing = [word for word in words if word not in chances]
    # A game that broke before its word showed may have had any word, unless it ran off the end of the list.
    unknown = [outcome for outcome in outcomes if not outcome.is_blank and outcome.word not in chances]
    past_end = [o for o in unknown if o.end.error == "IndexError" and not o.reached_guess and words[-1] in chances]
    past_end = past_end if past_end and past_end[-1] is outcomes[-1] else []
    if not distribution.complete:
        usable = distribution.draw.size - len(past_end) - sum(outcome.is_blank for outcome in outcomes)
        ends = [word for word in (words[0], words[-1]) if word not in chances]
        return (ends or ["Some words"]) if usable < len(words) else []
    if distribution.draw.size:
        return missing if len(missing) > len(unknown) - len(past_end) else []
    spare = sum(o.chance for o in unknown) - sum(o.chance for o in past_end) + distribution.slack
    return missing if len(missing) > spare * (len(words) + 1) else []


def of_sample(
    counts: Counter[str], played: int, words: Sequence[str], place: Place | None, seeded_at: Place | None
) -> tuple[Finding | None, float]:
    """The fault, if any, and the probability that a fair draw looks as bad. `played` includes games that broke."""
    games = counts.total()
    missing = [word for word in words if word not in counts]
    if len(missing) <= math.ceil(2 * (played - games) * len(words) / played):  # They may be the games that broke.
        words, missing = [word for word in words if word in counts], []
    wanted = f"each of the {count(len(words), 'word')} about equally often"
    likely, unlikely = max(words, key=counts.__getitem__), min(words, key=counts.__getitem__)
    chance = odds.chance_of_missing(len(words), games, len(counts))
    if chance <= odds.MISSING_LEVEL:
        if len(counts) == 1:
            return _same_word(likely, place, seeded_at), chance
        actual, never = count(len(counts), "different word"), f"never came up in {count(games, 'game')}"
        return say("word-never-drawn", place, wanted, actual, words=_some(missing), never=never), chance
    chance = odds.chance_of_uneven([counts[word] for word in words])
    if chance > odds.UNEVEN_LEVEL:
        return None, chance
    actual = f"{counts[likely]} and {counts[unlikely]} times in {count(games, 'game')}"
    names = {"likely": quoted(likely), "unlikely": quoted(unlikely), "ratio": "comes up far more often than"}
    return say("uneven-draw", place, wanted, actual, **names), chance


def _same_word(word: str, place: Place | None, seeded_at: Place | None) -> Finding:
    advice = "Remove random.seed(...): the same seed always gives the same choice."
    advice = advice if seeded_at else "Let the random module pick the word from the whole list."
    actual = f"{quoted(word)} every time"
    return say("same-word", seeded_at or place, "a word picked at random", actual, word=quoted(word), advice=advice)


def _some(words: Sequence[str]) -> str:
    named = [word if " " in word else quoted(word) for word in words[:3]]
    if len(words) > 3:
        named.append(count(len(words) - 3, "other word"))
    return " and ".join(filter(None, [", ".join(named[:-1]), named[-1]]))
