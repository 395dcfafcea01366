"""Play every pair of moves, and keep what the program prints for each."""

import re
from functools import cached_property
from typing import NamedTuple

from rps_reading import (
    ANY_MOVE,
    COMPUTER,
    LOSES,
    LOSS,
    MOVES,
    NONSENSE,
    PAUSE,
    PICKS,
    PLAYER,
    REFUSAL,
    ROCK,
    TIE,
    TONES,
    WIN,
    WINS,
    WORD,
    moves_in,
    pictures,
    question_of,
    result_by_score,
    right_result,
    stated_results,
)

import pam


class Way(NamedTuple):
    answers: tuple[str, ...]  # To the questions that come before the move.
    keys: dict[str, str]  # What to type for each move.
    question: str  # All that is printed up to the move.


def every_round(program, way, key, sample=60):
    return program.every_draw(lambda game: try_round(game, way, key), or_sample=sample)


def try_round(game, way, key):
    """What the program prints for this move, or None if it crashes."""
    try:
        for answer in way.answers:
            game.type(answer)
        return round_text(game, key)
    except pam.Failure:
        return None


def round_text(game, key):
    game.type(key)
    text = game.text
    for _ in range(3):
        if not game.waiting or not re.search(PAUSE, question_of(game.text)) or stated_results(text, COMPUTER, None):
            break
        game.type("")
        text += "\n" + game.text
    return text


def countdown_in(texts):
    """The lines with which every round calls out all three moves, one a line."""
    rounds = [[line.strip() for line in text.split("\n")] for text in texts]
    calls = {line for line in rounds[0] if len(moves_in(line)) == 1} if rounds else set()
    calls = {line for line in calls if all(line in lines for lines in rounds)}
    return calls if len(moves_in("\n".join(sorted(calls)))) == 3 else set()


class Table:
    """What the program prints for each of the player's moves, in every outcome of its draws."""

    def __init__(self, program, way):
        self.way = way
        self.outcomes = {move: every_round(program, way, key) for move, key in way.keys.items()}
        self._texts = {move: {o.value for o in each if o.value is not None} for move, each in self.outcomes.items()}
        self._refusals = set()
        for _ in range(6):
            self._refusals.add(try_round(program.start(), way, "9" if way.keys[ROCK].isdigit() else NONSENSE))
        every_text = sorted(set().union(*self._texts.values()))
        self._all_text = "\n".join(every_text)
        self._countdown = countdown_in(every_text)
        # A computer with a name of its own shows it when it picks, as in "Rex picks rock".
        pickers = set(re.findall(rf"([a-z][\w-]*)(?:'s| has)? (?:{PICKS})\W+{ANY_MOVE}", self._all_text.lower()))
        names = [
            name for name in sorted(pickers) if not re.fullmatch(rf"{PLAYER}|both|has|have|we|also|ve|s|all", name)
        ]
        self._computer = "|".join([COMPUTER, *names]) if len(names) == 1 else COMPUTER

    def rounds(self):
        """Each different round that was played, with the player's move."""
        playable = [move for move in MOVES if self.plays(move)]
        distinct = {(move, outcome.value): outcome for move in playable for outcome in self.outcomes[move]}
        return [(move, outcome) for (move, text), outcome in distinct.items() if text is not None]

    def merit(self):
        """How well this way of typing works: the moves that it plays, and then how few results it gets wrong."""
        wrong = 0
        for move, outcome in self.rounds():
            theirs = self.computer_move(move, outcome.value)
            wrong += bool(theirs and set(self.results(move, outcome.value)) - {right_result(move, theirs)})
        return sum(map(self.plays, MOVES)), -wrong

    def plays(self, move):
        """Whether this move gets a result, or at least an answer that nonsense does not get."""
        texts = self._texts[move]
        if any(self.results(move, text) and not re.search(REFUSAL, text.lower()) for text in texts):
            return True

        def without_answer(text):
            return re.sub(rf"\b({NONSENSE}|9|{self.way.keys[move]})\b", "", text, flags=re.IGNORECASE)

        unlike = {without_answer(text) for text in texts} - {without_answer(text or "") for text in self._refusals}
        names_moves = any(self.named_move(self.news(text)) for text in texts)
        return bool(unlike) and names_moves and not all(re.search(REFUSAL, text.lower()) for text in texts)

    def crashes_anyway(self):
        return all(any(outcome.value is None for outcome in each) for each in self.outcomes.values())

    def news(self, text):
        """The lines of a round, without those that only ask for the next move."""
        old = {line.strip() for line in self.way.question.split("\n") if not pictures([line.strip()])}
        lines = [line.strip() for line in text.split("\n")]
        for line in self._countdown:
            if line in lines:
                lines.remove(line)
        return [line for line in lines if line and line not in old and len(moves_in(line)) < 3]

    def named_move(self, lines):
        """The move that follows a word for the computer, as in "The computer chose rock"."""
        keys = {key.lower(): move for move, key in self.way.keys.items() if key.isdigit()}
        keys.update({move[0]: move for move in MOVES})
        text = "\n".join(lines).lower()
        # A move on the next line is the computer's only if no other follows it there, as one does in "Rock vs paper".
        next_line = rf"[:.]\n\W*(?!{ANY_MOVE}[^\n]*[a-z][^\n]*{ANY_MOVE})"
        between = rf"(?:(?!\b(?:{PLAYER}|{WINS}|{LOSES})\b)[^\n]){{0,40}}?(?:{next_line})?"
        named = re.search(rf"\b(?:{self._computer})\b{between}({ANY_MOVE})", text)
        side_by_side = re.search(rf"{ANY_MOVE}\W*\(({self._computer})\)", text)
        if named and not side_by_side:
            return min(moves_in(named[1]))
        short = re.search(rf"\b(?:{self._computer})(?:'s| has)? (?:{PICKS})(?: is| was)?\W+(\w)\b", text)
        return keys.get(short[1]) if short else None

    def computer_move(self, move, text):
        lines = self.news(text)
        named = self.named_move(lines) or self._pictured_move(lines)
        if named and move not in self._misread:
            return named
        others = moves_in("\n".join(lines)) - {move}
        if len(others) == 1:
            return min(others)
        # A tie needs no name, as long as the program names the computer's move when it is another.
        names_others = any(moves_in("\n".join(self.news(other))) - {move} for other in self._texts[move])
        says_tie = set(self.results(move, text)) == {TIE} or re.search(r"\b(both|same)\b", text.lower())
        return move if not others and names_others and says_tie else None

    @cached_property
    def _misread(self):
        return {move for move in self._texts if self._is_misread(move)}

    def _is_misread(self, move):
        """Whether the computer seems always to pick one move, although the rounds speak of different ones."""
        rounds = [self.news(text) for text in self._texts[move]]
        spoken_of = {moves_in("\n".join(lines)) for lines in rounds}
        named = {self.named_move(lines) for lines in rounds}
        return len(named) == 1 and None not in named and len(spoken_of) == 3

    def _pictured_move(self, lines):
        """Where the moves are only drawn, the computer's picture is one that the player's own move gets too."""

        def halves(lines):
            is_computers = [bool(re.search(rf"\b({self._computer})\b", line.lower())) for line in lines]
            cut = is_computers.index(True) if True in is_computers else len(lines)
            return pictures(lines[:cut]), pictures(lines[cut:])

        own = {move: halves(self.news(min(texts)))[0] for move, texts in self._texts.items() if texts}
        shared = set.intersection(*own.values())
        fitting = [move for move, picture in own.items() if picture - shared and picture - shared <= halves(lines)[1]]
        return fitting[0] if len(fitting) == 1 else None

    def results(self, move, text):
        """Each result that the round states, with its words. A line that every round prints counts last."""
        lines = self.news(text)
        texts = [other for each in self._texts.values() for other in each]
        special = [line for line in lines if not all(line in other for other in texts)]
        stated = stated_results("\n".join(special), self._computer, move)
        stated = stated or stated_results("\n".join(lines), self._computer, move)
        if stated:
            return stated
        by_score = result_by_score("\n".join(line for line in special if not moves_in(line)), self._computer)
        is_silent_tie = by_score == TIE and any(stated_results(other, self._computer, None) for other in texts)
        return {by_score: special[-1]} if by_score and not is_silent_tie else {}

    def _own_words(self, text):
        """A round's lines with the moves and numbers taken out, so that like rounds compare equal."""
        lines = [line for line in self.news(text) if not pictures([line])]
        return {" ".join(re.sub(rf"{ANY_MOVE}|\d+|\b[rps]\b|[^\w\s]", "", line.lower()).split()) for line in lines} - {
            ""
        }

    def _words_by_result(self):
        words = {}
        for move, outcome in self.rounds():
            theirs = self.computer_move(move, outcome.value)
            words.setdefault(theirs and right_result(move, theirs), []).append(self._own_words(outcome.value))
        return words

    def says_nothing_more(self, move, text):
        """Whether this round says only what others say too, while those go on to state a result."""
        stating = [outcome.value for other, outcome in self.rounds() if self.results(other, outcome.value)]
        rest = [self._own_words(outcome.value) for _, outcome in self.rounds()]
        says_only_common = all(self._own_words(text) <= words for words in rest)
        return bool(stating) and says_only_common and not self.results(move, text)

    def says_only_the_result(self):
        """Whether the rounds with one result all look the same, and so cannot be naming a move."""
        looks = {}
        for move, outcome in self.rounds():
            lines = [
                re.sub(rf"\b{self.way.keys[move]}\b|{WORD[move]}", "", line.lower())
                for line in self.news(outcome.value)
            ]
            looks.setdefault(tuple(self.results(move, outcome.value)), set()).add(tuple(lines))
        return () not in looks and all(len(each) == 1 for each in looks.values())

    def hints_at(self, result, text):
        """Whether a round that states no result still plainly means this one. That can pass a rule, never fail it."""
        tones = {tone for tone, words in TONES.items() if re.search(words, " ".join(self.news(text)).lower())}
        return tones == {result} or self._has_own_words_for(result)

    def _has_own_words_for(self, result):
        """Unknown words can be trusted where both other results were read, and only this result's rounds have them."""
        read = {said for move, outcome in self.rounds() for said in self.results(move, outcome.value)}
        words = self._words_by_result()
        elsewhere = set().union(*(each for other in words if other != result for each in words[other]))
        return read == {WIN, LOSS, TIE} - {result} and bool(set.intersection(*words[result]) - elsewhere)

    def scoring_words(self, text):
        """The line with which the program gives a result, if it does. A game that ends at 0 to 0 has scored nothing."""
        lines = self.news(text)
        usual = set().union(*(self._own_words(outcome.value) for _, outcome in self.rounds()))
        for result, words in stated_results("\n".join(lines), self._computer, None).items():
            if result != TIE or (self._own_words(words) <= usual and self.named_move(lines)):
                return words
        scores = [line for line in lines if not moves_in(line)]
        if result_by_score("\n".join(scores), self._computer) in (WIN, LOSS):
            return next(line for line in reversed(scores) if "1" in line)
        return None

    def is_plain_result(self, line):
        """Whether a line gives a result as real rounds do, or so briefly that it can mean nothing else."""
        clauses = [clause for clause in re.split("[.!,;]", line) if stated_results(clause, self._computer, None)]
        is_usual = any(self._own_words(line) <= self._own_words(outcome.value) for _, outcome in self.rounds())
        return is_usual or any(len(clause.split()) <= 6 for clause in clauses)

    def looks_like_a_round(self, text):
        """Whether it repeats words that only some results get, though PAM cannot read them as a result."""
        words = self._words_by_result()
        every_round = [each for rounds in words.values() for each in rounds]
        telling = set().union(*(set.intersection(*words[result]) for result in words if result in (WIN, LOSS)))
        telling -= set().union(*words.get(TIE, every_round))
        has_unread = any(not self.results(move, outcome.value) for move, outcome in self.rounds())
        return has_unread and bool(telling & self._own_words(text))
