"""The first games: find out how to get into this program's game, and where its words come from."""

import posixpath
import re
from collections import Counter
from dataclasses import dataclass, field, replace

from pam.assignments.hangman import wordlist
from pam.assignments.hangman.play import players
from pam.assignments.hangman.play.driver import Fixture, Game, Table
from pam.assignments.hangman.play.solver import Lexicon
from pam.assignments.hangman.read import questions
from pam.assignments.hangman.wording import say
from pam.results import Finding
from pam.runner.diagnosis import quoted
from pam.runner.transcript import Opened, Place

_MOST_ATTEMPTS = 14
_SUBSTITUTE_GAMES = 6
_LIKE_A_LIST = re.compile("word|list|dict|vocab|hangman", re.IGNORECASE)


@dataclass
class Source:
    """Where the program's words come from."""

    reads_list: bool = False
    is_pasted: bool = False
    opened_at: Place | None = None
    faults: list[tuple[Finding, Game]] = field(default_factory=list)


def is_plain(name: str) -> bool:
    return posixpath.normpath(name) == wordlist.FILE_NAME


def learn_manner(table: Table) -> Game:
    """Play until the program's other questions no longer get in the way."""
    for _ in range(_MOST_ATTEMPTS):
        game = table.play(Fixture("first-try", table.start("battery-1")))
        if not game.reading.pauses and not game.reading.doubted:
            break
        if not _correct_kinds(table.manner, game) and not _try_other_answer(table.manner, game):
            break
    return game


def _correct_kinds(manner: questions.Manner, game: Game) -> bool:
    """A question that is asked again and again takes guesses. A doubtful one that is asked once does not."""
    reading, known = game.reading, len(manner.kinds)
    asks = Counter(questions.key(ask.turns[-1]) for ask in reading.asks)
    places = Counter(ask.turns[-1].asked_at for ask in reading.asks)
    lines = Counter(questions.last_line(ask.text)[1] for ask in reading.asks)
    pauses = Counter(questions.key(turn) for turn, stage in reading.pauses if stage != "after")
    for key, times in pauses.items():
        if asks[key] > 2 or (not reading.asks and times > 4 and game.transcript.end.kind == "exit"):
            manner.kinds.setdefault(key, "guess")
    for turn in reading.doubted:
        once = places[turn.asked_at] == 1 and lines[questions.last_line(turn.text)[1]] == 1
        number = next(n for n, ask in enumerate(reading.asks) if ask.turns[-1] is turn)
        if once and len(reading.asks) > 3 and reading.boards[number] is None:
            manner.kinds.setdefault(questions.key(turn), "pause")
    return len(manner.kinds) > known


def _try_other_answer(manner: questions.Manner, game: Game) -> bool:
    """If the program left or crashed on our answer, give it the next one."""
    if not game.ended_on_our_answer or game.reading.pauses[-1][1] == "after":
        return False
    if game.transcript.end.is_runaway or game.transcript.end.error == "FileNotFoundError":
        return False
    if "win" in game.ruling.seen or "last-life" in game.ruling.seen:
        return False
    key = questions.key(game.transcript.turns[-2])
    manner.refused[key] = manner.refused.get(key, 0) + 1
    return True


def is_repeatable(table: Table, games: list[Game]) -> bool:
    """Whether the same start gives the same game. Only a source that cannot be seeded makes it differ."""
    originals = [game for game in games if not game.transcript.end.is_runaway][:3]
    originals = (originals * 3)[:3]
    replays = table.play_all(game.again("repeat")._replace(word=game.word or "*") for game in originals)
    return all(_boards(game) == _boards(again) for game, again in zip(originals, list(replays), strict=True))


def _boards(game: Game) -> list[str]:
    return [board.cells for board in game.reading.boards if board]


class SourceFinder:
    """Swaps the list for another of as many words, and watches whether the program's words follow."""

    def __init__(self, table: Table) -> None:
        self._table = table
        others = wordlist.substitute(table.lexicon.words)
        self._others = frozenset(others)
        self._files = {wordlist.FILE_NAME: wordlist.as_file(others)}
        self._lexicon = Lexicon((*others, *table.lexicon.words))
        self.source = Source()

    def _swapped(self, games: int, redirects: dict[str, str]) -> list[Game]:
        names = [f"other-list-{number + 1}" for number in range(games)]
        starts = [replace(self._table.start(name), files=self._files, redirects=redirects) for name in names]
        fixtures = [Fixture(name, start, players.identify) for name, start in zip(names, starts, strict=True)]
        return list(self._table.play_all(fixtures, self._lexicon))

    def redirect(self, game: Game) -> bool:
        """If the program looks for its list under another name, give it ours there. Returns whether it does."""
        opened = [entry for entry in game.transcript.opened if entry.place and not entry.name.endswith(".py")]
        if plain := next((entry for entry in opened if is_plain(entry.name)), None):
            self.source.opened_at = plain.place
            return False
        ranked = sorted(dict.fromkeys(opened), key=lambda entry: not _LIKE_A_LIST.search(entry.name))[:4]
        # A file of high scores is not the list. Only a name that makes the program play our words is.
        chosen = next((entry for entry in ranked if self._feeds_words(entry)), None)
        if chosen is None and ranked and not game.reading.asks and _LIKE_A_LIST.search(ranked[0].name):
            chosen = ranked[0]
        if chosen is None:
            return False
        self._table.redirects[chosen.name] = wordlist.FILE_NAME
        self.source.opened_at = chosen.place
        name = re.split(r"[/\\]", chosen.name)[-1]
        code = "list-path" if name == wordlist.FILE_NAME else "list-name"
        finding = say(code, chosen.place, quoted(wordlist.FILE_NAME), quoted(chosen.name), name=quoted(name))
        self.source.faults.append((finding, game))
        return True

    def _feeds_words(self, entry: Opened) -> bool:
        return any(game.listed_word in self._others for game in self._swapped(2, {entry.name: wordlist.FILE_NAME}))

    def check(self, battery: list[Game]) -> None:
        games = self._swapped(_SUBSTITUTE_GAMES, self._table.redirects)
        lexicon, source = self._table.lexicon, self.source
        usual = {game.listed_word for game in battery}
        source.reads_list = any(game.listed_word in self._others for game in games)
        for game in games:
            word = game.listed_word
            if word and word not in self._others and (word in lexicon or word in usual or not source.opened_at):
                source.is_pasted = True
                source.faults.append(
                    (say("words-pasted", source.opened_at, "one of the other words", quoted(word)), game)
                )
                return
        if not any(game.reading.asks for game in games) or all(
            game.transcript.end.error == "KeyError" for game in games
        ):
            end = games[0].transcript.end
            actual = f"{end.error}: {end.message}" if end.error else "no game"
            if sum(bool(game.listed_word) for game in battery) * 10 >= len(battery) * 9:
                source.faults.append(
                    (say("other-list-fails", end.place or source.opened_at, "a game", actual), games[0])
                )
