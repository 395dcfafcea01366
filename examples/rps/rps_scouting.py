"""Find the way past a program's other questions, and how it wants its moves typed."""

import re
from itertools import islice

from rps_reading import (
    MOVES,
    NAME,
    PAUSE,
    REFUSAL,
    ROCK,
    WORD,
    moves_in,
    question_of,
)
from rps_table import Table, Way

import pam

found = {}  # PAM runs this file afresh for each submission.


def find_table(program):
    """Try the likeliest answers to each question until one leads to a round."""
    routes, dead_ends = [()], []
    for _ in range(30):
        if "table" in found or not routes:
            break
        answers = routes.pop()
        game = program.start()
        question = reach(game, answers)
        if question is not None:
            dead_ends += try_keys(program, answers, question, game.text)
            if len(answers) < 6:
                guesses = side_answers(game.text) or [NAME, "1", "y"]
                routes += [(*answers, guess) for guess in reversed(guesses)]
    if "table" not in found:
        give_up(program, dead_ends)
    return found["table"]


def reach(game, answers):
    """All that is printed up to the next question, or None if these answers lead nowhere new."""
    texts = []
    try:
        for answer in answers:
            texts.append(game.text)
            game.type(answer)
        if not game.waiting or question_of(game.text) in map(question_of, texts):
            return None
    except pam.Failure:
        return None
    return "\n".join([*texts, game.text])


def try_keys(program, answers, question, last_text):
    """Keep the way to type moves that works best. Returns those that play no round."""
    if side_answers(last_text) and len(moves_in(question_of(last_text))) < 3:
        return []
    tables = []
    for keys in offered_keys(question, last_text):
        tables.append(Table(program, Way(answers, keys, question)))
        if tables[-1].merit() == (3, 0):
            break
    best = max(tables, key=Table.merit, default=None)
    if best and best.merit()[0]:
        found["table"] = best
    return tables[:1]


def give_up(program, dead_ends):
    for _ in range(10):
        game = program.start()
        if not game.waiting:  # A crash at the start ends the check here.
            game.fail("Your program ends without asking for a move.")
    for table in dead_ends:
        outcomes = table.outcomes[ROCK]
        is_offered = len(moves_in(question_of(table.way.question))) == 3 or table.way.keys[ROCK].isdigit()
        if is_offered and all(is_refusal(table, each.value) for each in outcomes):
            outcomes[0].game.fail(f'Your question offers "{table.way.keys[ROCK]}", but typing that plays no round.')
    game.could_not_check("PAM could not find out how to play a round of your game.")


def is_refusal(table, text):
    """A crash, words of refusal, or just the same question again."""
    if text is None or re.search(REFUSAL, text.lower()):
        return True
    return text.strip().lower() == question_of(table.way.question)


def side_answers(text):
    """Answers to a question that is plainly not about the move, likeliest first. Any other question gets None."""
    question = question_of(text)
    if re.search(
        r"\by(es)?\W{1,4}(or\W+)?no?\b|\bready\b|\bagain\?|another (round|game|go)|(want|like) to play", question
    ) and not re.search(r"\b(what|which|how many)\b", question):
        return ["yes", "y", "Y", "Yes"] if re.search(r"\byes\b", question) else ["y", "yes", "Y", "Yes"]
    if re.search(r"\b(nick|user)?name\b|who are you|call you", question):
        return [NAME]
    if re.search(r"how many|number of|best (out )?of\W*$|\brounds\b[^.!]*[?:]\W*$", question):
        return ["3", "5", "1"]
    if re.search(PAUSE, question):
        return [""]
    option = re.search(r"(?<!\w)(\d|[a-z])[ \t]*[\]).:=-][ \t]*(play|start|new game|single)", text.lower())
    return [option[1]] if option and not numbered_moves(text) else None


def numbered_moves(text):
    """Each way to read a key for every move: `1. Rock`, `1 for rock`, `Rock (1)` or `'r' for rock`."""
    gap = r"(?:[^\w\n,/]|\b(?:for|to|is|play|choose|press|type|enter|if|you|want|select)\b){0,16}"
    forms = (r"(?<!\w)(\d){gap}(?:{word})", r"(?:{word}){gap}(\d)(?!\w)", r"(?<![\w'])'?([a-z])(?!\w){gap}(?:{word})")
    readings = []
    for form in forms:
        found_keys = [re.findall(form.format(gap=gap, word=WORD[move]), text, re.IGNORECASE) for move in MOVES]
        if all(found_keys) and len({keys[-1] for keys in found_keys}) == 3:
            readings.append([keys[-1] for keys in found_keys])
    return readings


def offered_keys(question, last_text):
    """The ways to type the three moves that the question may be offering, likeliest first."""
    text = re.sub(r"[(\[](\w)[)\]](?=[a-z]{3})", r"\1", question)
    shown = [re.findall(rf"(?<![a-z])(?:{WORD[move]})(?![a-z])", text, re.IGNORECASE) for move in MOVES]
    words = [
        next((word for word in reversed(each) if word.isalpha()), move)
        for each, move in zip(shown, MOVES, strict=False)
    ]
    has_initials = text != question or all(re.search(rf"\b{move[0]}\b", text, re.IGNORECASE) for move in MOVES)
    readings = numbered_moves(last_text) + numbered_moves(question)
    if has_initials:
        readings.append(["r", "p", "s"])
    readings.append(words)
    for first in (1, 0):
        if re.search(rf"\b{first}\W+({first + 1}\W+)?(or |to )?{first + 2}\b", question_of(last_text)):
            readings.append([str(first + step) for step in range(3)])
    cases = (str, str.lower, str.title, str.upper)
    spellings = dict.fromkeys(tuple(map(case, keys)) for keys in readings for case in cases)
    return [dict(zip(MOVES, keys, strict=False)) for keys in islice(spellings, 10)]
