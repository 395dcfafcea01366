"""Mark one program: the battery, the probes and the audit, gathered into findings."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from pam.assignments.hangman import wordlist
from pam.assignments.hangman.draw import odds
from pam.assignments.hangman.draw.audit import Auditor, Report
from pam.assignments.hangman.draw.steering import Distribution
from pam.assignments.hangman.judge import causes, error_names
from pam.assignments.hangman.play import players, probes, scouting, solver
from pam.assignments.hangman.play.driver import Fixture, Game, Table
from pam.assignments.hangman.wording import say
from pam.checks.assignment import Evidence
from pam.files import decode
from pam.results import Audit, Finding
from pam.runner.diagnosis import at, quoted
from pam.runner.transcript import Place

_ODD_GUESSES = {"nothing": "", "two letters": "qz", "a capital letter": "Q", "the same letter twice": None}
# What must have been seen for a rule to earn its points.
_EVIDENCE = {
    "runs": {"guess"}, "prompt": {"guess"}, "pauses": {"guess"}, "board": {"guess"}, "reveal": {"complete"},
    "lives": {"last-life"}, "ending": {"win", "loss"}, "words": {"list"}, "uniform": {"draw"},
}  # fmt: skip
# The rules whose failure can hide that evidence, likeliest first.
_BLOCKERS = {
    "reveal": ("runs", "board", "lives", "words"), "lives": ("runs", "reveal", "board", "words"),
    "ending": ("runs", "lives", "reveal", "board", "words"), "words": ("runs", "reveal", "board"),
    "uniform": ("words", "runs", "reveal", "board"),
}  # fmt: skip


@dataclass
class _Tally:
    findings: list[Finding] = field(default_factory=list)
    unobserved: dict[str, str | None] = field(default_factory=dict)
    transcripts: dict[str, str] = field(default_factory=dict)
    wins: int = 0
    losses: int = 0
    errors: list[str] = field(default_factory=list)
    chance: float | None = None
    audit: Audit | None = None
    repeatable: bool = True
    notes: list[str] = field(default_factory=list)


class Marker:
    def __init__(self, table: Table, wanted_game: str | None) -> None:
        self._table, self._settings, self._wanted = table, table.settings, wanted_game
        self._marks = _Tally()
        self._findings: dict[object, Finding] = {}
        self._seen: set[str] = set()
        self._usually_shows_stars = False
        self._finder = scouting.SourceFinder(table)

    def mark(self) -> Evidence:
        table, marks = self._table, self._marks
        if self._finder.redirect(scouting.learn_manner(table)):
            table.manner.refused.clear()
            scouting.learn_manner(table)
        battery = self._battery()
        report = Report()
        if any(game.reading.asks for game in battery):
            self._finder.check(battery)
            auditor = Auditor(table, battery, self._record, self._finder.source)
            probed = self._probe(probes.of_each_kind(table, auditor.starts, battery[0].start))
            self._advise(battery)
            report = auditor.run(probed)
            self._probe(probes.of_extremes(table, auditor.starts))
            self._take_report(report)
        for finding, game in self._finder.source.faults:
            self._add(finding, game)
        self._seen.update({"list"} if self._finder.source.reads_list else ())
        marks.findings = self._root_causes(list(self._findings.values()))
        self._count(battery, report)
        marks.findings = [
            replace(f, level="warning") if f.code in self._settings.tolerate else f for f in marks.findings
        ]
        spoiled = f", and {len(marks.errors)} were spoiled by a fault" if marks.errors else ""
        return Evidence(
            findings=tuple(marks.findings),
            unobserved=marks.unobserved,
            transcripts=marks.transcripts,
            audit=marks.audit,
            repeatable=marks.repeatable,
            summary=f"Of its first {len(battery)} games PAM won {marks.wins} and lost {marks.losses}{spoiled}.",
            notes=tuple(marks.notes),
            result_fields={
                "wins": marks.wins,
                "losses": marks.losses,
                "errors": tuple(marks.errors),
                "chance": marks.chance,
            },
        )

    def _battery(self) -> list[Game]:
        table = self._table
        fixtures = [
            Fixture(name, table.start(name)) for name in (f"battery-{n + 1}" for n in range(self._settings.games))
        ]
        battery = list(table.play_all(fixtures))
        if not scouting.is_repeatable(table, battery):
            table.repeatable = self._marks.repeatable = False
            self._marks.notes.append(
                "The program picks its word in a way that cannot be seeded, so its games vary from run to run."
            )
            battery = list(table.play_all(fixtures))
        self._usually_shows_stars = 2 * sum(bool(game.word) for game in battery) > len(battery)
        words = [game.word for game in battery if game.word]
        table.plays_list = 10 * sum(word in table.lexicon for word in words) >= 9 * len(words)
        for game in battery:
            self._record(game)
        return battery

    def _probe(self, fixtures: list[Fixture]) -> list[Game]:
        games = list(self._table.play_all(fixtures))
        for game in games:
            self._record(game)
        return games

    def _advise(self, battery: list[Game]) -> None:
        """Warnings, which cost nothing."""
        table, program = self._table, self._table.runner.program
        base = next((game for game in battery if len(game.reading.asks) > 2 and not game.transcript.end.is_bad), None)
        if base:
            first = next((c for c in base.reading.guesses[:-1] if c in (base.word or "")), base.reading.guesses[0])
            fixtures = [
                Fixture(f"odd-{number}", base.start, players.scripted(first), base.word, first if odd is None else odd)
                for number, odd in enumerate(_ODD_GUESSES.values(), 1)
            ]
            for what, game in zip(_ODD_GUESSES, table.play_all(fixtures), strict=True):
                self._keep(game)
                if (end := game.transcript.end).is_bad and len(game.transcript.turns) > len(game.reading.asks):
                    actual = f"{end.error}: {end.message}" if end.error else "it had to be stopped"
                    self._add(say("odd-guess", end.place, "the game goes on", actual, what=what), game)
        copy = posixpath.join(posixpath.dirname(program.script), wordlist.FILE_NAME)
        if copy in program.files and decode(program.files[copy]).lower().split() != list(table.lexicon.words):
            self._findings["list-edited"] = replace(say("list-edited", None, None, None), file=copy)
        shown = [(game, _secret_shown(game)) for game in battery if game.listed_word and game.reading.asks]
        if len({game.word for game, _ in shown}) > 1 and all(place for _, place in shown):
            self._add(say("secret-shown", shown[0][1], "only stars", quoted(shown[0][0].word or "")), shown[0][0])

    def _keep(self, game: Game) -> None:
        if game.id == self._wanted:
            self._marks.transcripts.setdefault(game.id, game.transcript.shown())

    def _add(self, finding: Finding, game: Game) -> None:
        """The same fault on the same line is one finding, however many games show it."""
        key = "pause" if finding.code.startswith("pause-") else finding.code, finding.file, finding.line
        if key not in self._findings:
            place = causes.likely_cause(finding, game, self._table.runner.program)
            self._findings[key] = replace(finding, game=game.id, **at(place))
            self._marks.transcripts.setdefault(game.id, game.transcript.shown())

    def _record(self, game: Game) -> None:
        self._keep(game)
        self._seen |= game.ruling.seen
        for finding in self._faults(game):
            self._add(finding, game)

    def _faults(self, game: Game) -> Iterator[Finding]:
        """The ruling on a game, seen beside the program's other games."""
        draws, lexicon = game.early_draws, self._table.lexicon
        opened_at = self._finder.source.opened_at or (draws[-1].place if draws else None)
        if game.word and len(lexicon.words) > 1 and len(game.word) >= sum(map(len, lexicon.words)):
            yield say("list-not-split", opened_at, "one word", f"a word of {len(game.word):,} characters")
            return
        has_begun = game.reading.asks or game.reading.closes_with_win or draws
        if not game.word and game.is_blank and has_begun and self._usually_shows_stars:
            yield say("blank-word", opened_at, "a word from the list", "a word with no letters")
            return
        yield from game.ruling.findings
        if not game.reading.asks and not game.transcript.end.is_bad:
            turn = game.transcript.turns[-1]
            last = turn.text.strip().rpartition("\n")[2]
            place = turn.asked_at or turn.printed_at(len(turn.text))
            actual = f"it stopped after {quoted(last)}" if last else "it printed nothing"
            yield say("no-guess", place, quoted(self._settings.prompt), actual, prompt=quoted(self._settings.prompt))
        if game.listed_word and game.listed_word not in lexicon:
            whole = next((word for word in lexicon.words if game.listed_word in (word[:-1], word[1:])), None)
            code, wanted = ("word-cut", quoted(whole)) if whole else ("word-not-in-list", "a word from the list")
            yield say(code, opened_at, wanted, quoted(game.listed_word))

    def _take_report(self, report: Report) -> None:
        marks = self._marks
        marks.audit = report.audit
        marks.repeatable &= not report.timed_out
        self._seen.update({"draw"} if report.audit else ())
        if report.fault and report.witness:
            self._add(report.fault, self._table.play(Fixture("likeliest-word", report.witness)))
        if report.distribution:
            self._tell_crash_rates(report.distribution)

    def _tell_crash_rates(self, distribution: Distribution) -> None:
        draw = distribution.draw
        for key, finding in self._findings.items():
            crashes = [o for o in distribution.outcomes if o.end.error and o.end.place == (finding.file, finding.line)]
            rate = sum(outcome.chance for outcome in crashes)
            if finding.code != "crash" or not 0 < rate < 0.6 or any(outcome.reached_guess for outcome in crashes):
                continue
            finding = replace(finding, message=f"Your game crashes about once in every {1 / rate:.0f} starts.")
            bounds = re.fullmatch(r"randint\(-?\d+, (-?\d+)\)", draw.call)
            if bounds and crashes[-1] is distribution.outcomes[-1] and crashes[-1].end.error == "IndexError":
                finding = replace(
                    finding, actual=f"{draw.call} can return {bounds[1]}, past the last word. {finding.actual}",
                    fix=f"randint includes both ends. Lower the upper end on line {draw.key.line}.",
                )  # fmt: skip
            self._findings[key] = finding

    def _root_causes(self, findings: list[Finding]) -> list[Finding]:
        """Drop what is only an echo of another finding, so that one fault costs one rule."""
        codes = {finding.code for finding in findings}
        echoes = {
            "hit-costs-life": {"too-few-lives", "win-called-loss"},
            "words-pasted": {"word-not-in-list", "word-cut"},
            "word-cut": {"word-not-in-list"},
            "newline-in-word": {"never-complete"},
            "letter-partly-shown": {"never-complete"},
            "starts-again": {"too-many-lives"} if "last-life" in self._seen else set(),
        }
        dropped = set().union(*(echoes.get(code, ()) for code in codes))
        distinct = {(f.code, f.file, f.line): f for f in reversed(findings) if f.code not in dropped}
        return list(reversed(distinct.values()))

    def _count(self, battery: list[Game], report: Report) -> None:
        marks, tolerated = self._marks, self._settings.tolerate
        faulty = {finding.rule for finding in marks.findings if finding.level == "error"}
        for rule, needed in _EVIDENCE.items():
            if not needed <= self._seen:
                blockers = (
                    (*_BLOCKERS.get(rule, ()), "runs", "pauses", *_EVIDENCE) if "guess" in self._seen else ("runs",)
                )
                marks.unobserved[rule] = next((other for other in blockers if other in faulty and other != rule), None)
        for game in battery:
            codes = {f.code for f in self._faults(game) if f.level == "error" and f.code not in tolerated}
            if name := error_names.error_name(game, codes):
                marks.errors.append(name)
            elif "win" in game.ruling.seen or ("loss" not in game.ruling.seen and game.reading.closes_with_win):
                marks.wins += 1
            else:
                marks.losses += 1
        broken = {
            finding.rule for finding in marks.findings if finding.level == "error" and finding.code not in tolerated
        }
        if report.fault and "uniform" in broken:
            marks.chance = report.chance
        elif (broken | set(marks.unobserved)) <= {"words", "uniform"}:
            rate = solver.win_rate(self._table.lexicon, self._settings.lives)
            marks.chance = odds.chance_of_wins(marks.wins, marks.wins + marks.losses, rate)


def _secret_shown(game: Game) -> Place | None:
    ask = game.reading.asks[0]
    found = re.search(rf"\b{game.listed_word}\b", ask.text, re.IGNORECASE)
    return ask.printed_at(found.start()) if found else None
