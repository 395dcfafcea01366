"""Play games against one program, learn each game's word, and have it refereed."""

import time
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from pam.assignments.hangman import wordlist
from pam.assignments.hangman.judge import referee
from pam.assignments.hangman.play import players
from pam.assignments.hangman.play.players import Player
from pam.assignments.hangman.play.solver import BY_FREQUENCY, HIDDEN, Lexicon, masked
from pam.assignments.hangman.read import questions
from pam.assignments.hangman.read.reading import Knowledge, Reading, combine
from pam.assignments.hangman.settings import Settings
from pam.results import Finding
from pam.runner.diagnosis import diagnose
from pam.runner.pool import Runner
from pam.runner.transcript import Draw, DrawKey, Start, Transcript

_MOST_REPLAYS = 12
_MOST_QUESTIONS = 16  # in a row
_MOST_FAREWELLS = 3


class Fixture(NamedTuple):
    """A game to be played."""

    id: str
    start: Start
    player: Player = players.solve
    word: str | None = None  # Where it is known beforehand.
    odd_guess: str | None = None  # Typed in place of the last guess.


@dataclass
class Game:
    id: str
    start: Start
    transcript: Transcript
    reading: Reading
    word: str | None = None  # With * for a place that no letter fills, and any newline that came with it.
    ruling: referee.Ruling = field(default_factory=referee.Ruling)
    seconds: float = 0.0

    @property
    def listed_word(self) -> str | None:
        """The word as a list would hold it, if all its letters are known."""
        return self.word.rstrip("\n") if self.word and HIDDEN not in self.word else None

    @property
    def early_draws(self) -> list[Draw]:
        """The draws made before the first guess."""
        first = sum(stage == "before" for _, stage in self.reading.pauses)
        return [draw for draw in self.transcript.draws if draw.turn <= first]

    @property
    def is_blank(self) -> bool:
        """No board ever showed, and nothing else went wrong."""
        boards = [board for board in self.reading.boards if board]
        return not self.transcript.end.is_bad and not any(b.mask == HIDDEN or b.letters for b in boards)

    @property
    def ended_on_our_answer(self) -> bool:
        """The last thing typed answered a question, and was not a guess."""
        turns, pauses = self.transcript.turns, self.reading.pauses
        return len(turns) > 1 and bool(pauses) and pauses[-1][0] is turns[-2]

    def again(self, name: str, forced: Mapping[DrawKey, float] | None = None) -> Fixture:
        """The same guesses from the same start, perhaps with some draws changed."""
        start = replace(self.start, forced={**self.start.forced, **(forced or {})})
        return Fixture(name, start, players.scripted(self.reading.guesses), self.word)


class Table:
    def __init__(self, runner: Runner, settings: Settings, lexicon: Lexicon, seed: int) -> None:
        self.runner, self.settings, self.lexicon, self._seed = runner, settings, lexicon, seed
        self.files = {wordlist.FILE_NAME: wordlist.as_file(lexicon.words)}
        self.manner = questions.Manner()
        self.redirects: dict[str, str] = {}
        self.repeatable = True
        self.plays_list = False  # Its words are known to be the list's, so a few letters identify one.

    def start(self, name: str, forced: Mapping[DrawKey, float] | None = None) -> Start:
        """Each name has a seed of its own, so a game does not depend on which others are played."""
        seed = self._seed * 2**32 + zlib.crc32(name.encode())
        return Start(seed, forced or {}, files=self.files, redirects=self.redirects)

    def play_all(self, fixtures: Iterable[Fixture], lexicon: Lexicon | None = None) -> Iterator[Game]:
        with closing(self.runner.map(lambda fixture: self._game(fixture, lexicon or self.lexicon), fixtures)) as games:
            yield from games

    def play(self, fixture: Fixture, lexicon: Lexicon | None = None) -> Game:
        (game,) = self.play_all([fixture], lexicon)
        return game

    def _game(self, fixture: Fixture, lexicon: Lexicon) -> Game:
        began = time.thread_time()
        transcript, reading = self._run(fixture, lexicon)
        game = Game(fixture.id, fixture.start, transcript, reading, fixture.word, seconds=transcript.seconds)
        if game.word is None and fixture.odd_guess is None:
            game.word = self._learn(game, trust_list=self.plays_list and fixture.player is players.identify)
        if game.word:
            reading.find_boards(len(game.word))
        possible = [game.word] if game.word else lexicon.fitting(*reading.knowledge).words(30) * (not self.repeatable)
        game.ruling = referee.judge(reading, transcript.end, possible)
        game.ruling.findings[:0] = self._mishaps(game)
        game.seconds += time.thread_time() - began
        return game

    def _mishaps(self, game: Game) -> list[Finding]:
        if game.ended_on_our_answer and game.transcript.end.error == "ValueError":
            return []  # Our made-up answer to its question did that.
        return diagnose(game.transcript, "runs", self.runner.program, self.settings.limits)

    def _run(self, fixture: Fixture, lexicon: Lexicon) -> tuple[Transcript, Reading]:
        reading = Reading(self.settings, lexicon, self.manner)
        asked: Counter[object] = Counter()
        with self.runner.run(fixture.start) as run:
            for _ in range(self.settings.limits.turns):
                turn = run.read()
                if reading.see(turn):
                    asked.clear()
                    letter = fixture.player(reading)
                    if letter is None:
                        if fixture.odd_guess is not None:
                            run.type(fixture.odd_guess)
                            run.read()
                        break
                    reading.guess(letter)
                    run.type(letter)
                    continue
                if not turn.waits or reading.restart:
                    break
                stage, key = reading.pauses[-1][1], questions.key(turn)
                if asked.total() >= _MOST_QUESTIONS or (stage == "after" and asked["after"] >= _MOST_FAREWELLS):
                    break
                answers = questions.answers(turn, stage, self.settings)
                refused = self.manner.refused.get(key, 0) if stage != "after" else 0
                run.type(answers[(refused + asked[key]) % len(answers)])
                asked.update([key, "after"] if stage == "after" else [key])
        return run.transcript, reading

    def _learn(self, game: Game, *, trust_list: bool) -> str | None:
        """The game's word. Where the game did not show it, replay the same start with other guesses."""
        reading, lexicon = game.reading, game.reading.lexicon
        known = reading.knowledge
        if known.board is None:
            return None
        if trust_list and reading.is_sure_of_board and (only := lexicon.fitting(*known, strictly=False)).size == 1:
            (word,) = only.words(1)
            if masked(word, known.tried) == known.board:
                return word
        if completed := _completed_by_last_guess(reading, game.transcript):
            return completed
        readings = [reading]
        for _ in range(_MOST_REPLAYS * self.repeatable):
            if HIDDEN not in (known.board or "") or len(known.tried) == len(BY_FREQUENCY):
                break
            transcript, again = self._run(Fixture(game.id, game.start, players.explore(known)), lexicon)
            game.seconds += transcript.seconds
            if transcript.end.is_runaway or not again.guesses:
                break
            readings.append(again)
            board, tried = combine(readings)
            if tried <= known.tried:  # The game ended at once, or shows no board after a wrong guess.
                one_letter = again.guesses * len(board or "")
                if len(again.guesses) == 1 and (one_letter in lexicon or board == HIDDEN):
                    return one_letter
                if transcript.end.is_bad:
                    break
                tried |= {again.guesses[0]} if len(again.guesses) == 1 else set(again.guesses[:-1])
            known = Knowledge(board, tried | known.tried)
        return _best_word(known, lexicon, reads_list=bool(game.transcript.opened))


def _completed_by_last_guess(reading: Reading, transcript: Transcript) -> str | None:
    board = reading.boards[-1]
    if board is None or len(reading.guesses) != len(reading.asks) or transcript.end.kind == "crash":
        return None
    word = board.cells.replace(HIDDEN, reading.guesses[-1])
    earlier = reading.guesses[:-1]
    if word not in reading.lexicon or masked(word, earlier) != board.cells:
        return None
    # Among rhymes, the last guess may as well have been the last miss.
    return word if reading.lexicon.fitting(board.cells, earlier).size == 1 else None


def _best_word(known: Knowledge, lexicon: Lexicon, *, reads_list: bool) -> str | None:
    board = known.board or ""
    if HIDDEN not in board:
        if board in lexicon or not reads_list:
            return board
        # A word of the list with its letters in the wrong places is a fault of the board, not of the words.
        shelf = lexicon.fitting(HIDDEN * len(board)).shelf
        return next((word for word in shelf.words if sorted(word) == sorted(board)), board)
    exhausted = len(known.tried) == len(BY_FREQUENCY)
    if exhausted and board[:-1] in lexicon:
        return board[:-1] + "\n"
    for tried in (known.tried, ()) if exhausted else (known.tried,):
        if board.strip(HIDDEN) and (only := lexicon.fitting(board, tried, strictly=False)).size == 1:
            return only.words(1)[0]
    return board if exhausted else None
