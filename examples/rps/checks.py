"""Rock, paper, scissors in the student's own words.

The checks first find a way into the game and a way to type the moves. They then play every pair of moves, and read
what the program says. A rule fails only on something that was read for certain. Otherwise a person is asked.
"""

import re
from collections import Counter

from rps_reading import (
    MOVES,
    NONSENSE,
    ROCK,
    question_of,
    right_result,
)
from rps_scouting import find_table, found, side_answers
from rps_table import every_round, round_text, try_round

import pam

SAMPLE = 400  # Games for each move, where the computer's choice cannot be steered.


@pam.check("Plays a round for each move", points=30)
def plays(program):
    table = find_table(program)
    for move in MOVES:
        outcomes = table.outcomes[move]
        for outcome in outcomes:
            if outcome.value is None:
                outcome.game.fail("Your program crashes.")  # PAM reports the crash itself instead.
        if not table.plays(move):
            outcomes[0].game.fail(f'Your question offers "{table.way.keys[move]}", but typing that plays no round.')
    if all(table.computer_move(move, outcome.value) is None for move, outcome in table.rounds()):
        game = table.outcomes[ROCK][0].game
        if table.says_only_the_result():
            game.fail("Your program does not say which move the computer chose.")
        game.could_not_check("PAM cannot find the computer's move in what your program prints.")


@pam.check(
    "Picks each move with the same chance",
    points=20,
    hint="Pick anew in each round, from a list that holds each move once. randint() includes both its ends.",
)
def fair(program):
    table = readable_table(program)
    for move in filter(table.plays, MOVES):
        outcomes, chances = table.outcomes[move], Counter()
        if not outcomes.complete:
            outcomes = every_round(program, table.way, table.way.keys[move], SAMPLE)
        for outcome in outcomes:
            if outcome.value is not None:
                chances[table.computer_move(move, outcome.value)] += outcome.chance
        if None in chances:
            program.needs(plays)
            program.could_not_check("PAM cannot always tell which move the computer chose.")
        if problem := unevenness(program, chances, None if outcomes.complete else len(outcomes)):
            outcomes.fail(problem)
    require_new_pick_each_round(program, table)


@pam.check(
    "Names the right winner",
    points=30,
    hint="Go through all nine pairs of moves on paper, and follow each through your conditions.",
)
def winner(program):
    table = readable_table(program)
    unread = []
    for move, outcome in table.rounds():
        theirs, said = table.computer_move(move, outcome.value), table.results(move, outcome.value)
        if theirs is None or not said:
            unread.append((move, theirs, outcome))
            continue
        right = right_result(move, theirs)
        for result, words in said.items():
            if result != right:
                pair = f"With {move} against the computer's {theirs}, {right}"
                outcome.game.fail(f'{pair}, but your program says "{words}".', about=words)
    for move, theirs, outcome in unread:
        if theirs and table.says_nothing_more(move, outcome.value):
            outcome.game.fail(f"With {move} against the computer's {theirs}, your program does not say who won.")
    for move, theirs, outcome in unread:
        if theirs is None:
            program.needs(plays)
        if theirs is None or not table.hints_at(right_result(move, theirs), outcome.value):
            outcome.game.could_not_check("PAM cannot tell from your words who won this round.")


@pam.check(
    "Refuses what is no move",
    points=20,
    hint="Check that the answer is one of the moves before you convert it or work out the winner.",
)
def refuses(program):
    table = readable_table(program)
    for answer in wrong_answers(table.way):
        outcomes = every_round(program, table.way, answer)
        for text, game in {outcome.value: outcome.game for outcome in outcomes}.items():
            if text is not None:
                require_no_score(table, game, answer, text)
            elif not table.crashes_anyway():
                game.fail("Your program crashes.")


def wrong_answers(way):
    """Things that are no move, less those to which the program's question gives a meaning."""
    offered = way.question.lower()
    answers = [NONSENSE, "9"]
    if not re.search(r"blank|empty|nothing|default|enter (to|for) (quit|exit|stop|random)", offered):
        answers.append("")
    if way.keys[ROCK].isdigit():
        answers += [number for number in ("0", "-1") if not re.search(rf"(?<!\d){number}(?!\d)", offered)]
    return answers


def require_no_score(table, game, answer, text):
    words = table.scoring_words(text)
    if words and table.is_plain_result(words):
        typed = f'"{answer}"' if answer else "Enter alone"
        game.fail(f'{typed} is no move, but your program says "{words}".', about=words)
    if words or table.looks_like_a_round(text):
        game.could_not_check("PAM cannot tell from your words whether this round was scored.")


def readable_table(program):
    """All the pairs of moves. Where no round can be played at all, that is for `plays` to report."""
    if "table" not in found:
        program.needs(plays)
    return found["table"]


def unevenness(program, chances, games):
    """What is wrong with these chances, if anything. `games` is the sample's size, or None if they are exact."""
    shares = {move: chances[move] / sum(chances.values()) for move in MOVES}
    rarest, commonest = min(shares, key=shares.get), max(shares, key=shares.get)
    if games:
        chi_square = sum(3 * games * (share - 1 / 3) ** 2 for share in shares.values())
        if chi_square < 14:
            return None
        if chi_square < 30:  # A fair pick goes past this less than once in a million samples.
            program.could_not_check(f"In {games} games the computer's moves were uneven, but that may be chance.")
    elif shares[commonest] - shares[rarest] < 0.015:  # As close as 33, 33 and 34 out of 100.
        return None
    if shares[commonest] == 1:
        return f"The computer always picks {commonest}."
    if shares[rarest] == 0:
        return f"The computer never picks {rarest}."
    most, least = f"{shares[commonest]:.0%}", f"{shares[rarest]:.0%}"
    return f"The computer picks {commonest} {most} of the time, and {rarest} only {least}."


def require_new_pick_each_round(program, table):
    """A fair pick is the same twice in all of 20 games less than once in a billion tries."""
    move = next(filter(table.plays, MOVES))
    repeats = 0
    for _ in range(60):
        game = program.start()
        picks = two_picks(game, table, move)
        if picks and picks[0] != picks[1]:
            return
        repeats += bool(picks)
        if repeats == 20:
            game.fail("The computer picks its move only once, and plays that move in every round.", about=picks[1])


def two_picks(game, table, move):
    """The computer's moves in two rounds running, or None if there is no second round."""
    first = try_round(game, table.way, table.way.keys[move])
    try:
        for _ in range(3):
            if first is None or not game.waiting:
                return None
            if question_of(game.text) == question_of(table.way.question) or not side_answers(game.text):
                second = round_text(game, table.way.keys[move])
                picks = [table.named_move(table.news(text)) for text in (first, second)]
                return picks if all(picks) else None
            game.type(side_answers(game.text)[0])
    except pam.Failure:
        pass
    return None
