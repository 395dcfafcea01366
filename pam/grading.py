"""Locate, play and score one submission."""

import functools
import logging
import os
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from pam import locate
from pam.errors import UsageError
from pam.files import shipped
from pam.hangman import wording, wordlist
from pam.hangman.assignment import Hangman
from pam.results import Finding, Result
from pam.runner import confinement, diagnosis, interpreter
from pam.runner.interpreter import Interpreter
from pam.runner.marking import Assignment
from pam.runner.pool import Runner
from pam.scoring import score
from pam.settings import Plan, Settings
from pam.submission import Submission, TooLarge

AnyPath = str | os.PathLike[str]


def load_assignment(config: AnyPath | None = None, word_list: AnyPath | None = None) -> Assignment:
    settings: Settings | Plan = Settings()
    folder = Path(config or ".").parent
    if config is not None:
        from pam.settings.reader import read

        codes = {Settings: (*wording.WORDINGS, *diagnosis.CODES, *locate.CODES), Plan: ()}
        settings = read(Path(config), codes)
    if isinstance(settings, Plan):
        from pam.scenarios.assignment import Scenarios

        if word_list is not None:
            raise UsageError(f"{config} is a test plan, which has no word list. Leave that option out.")
        assignment: Assignment = Scenarios(settings, Path(config or ""))
    else:
        default = folder / settings.word_list if settings.word_list else shipped(wordlist.FILE_NAME)
        assignment = Hangman(settings, Path(word_list or default))
    if not any(rule.max_points for rule in assignment.rules):
        raise UsageError(f"{config}: the points add up to 0. Give at least one rule some points.")
    return assignment


@functools.cache
def warn_once(layers: tuple[str, ...]) -> None:
    if layers and (text := confinement.warning(layers)):
        logging.getLogger("pam").warning(text)


@dataclass(frozen=True)
class Grader:
    """An assignment and the way to run it, ready for any number of submissions."""

    assignment: Assignment
    python: Interpreter
    seed: int = 0

    @classmethod
    def load(cls, config: AnyPath | None, word_list: AnyPath | None, python: AnyPath | None, seed: int) -> "Grader":
        if seed < 0:
            raise UsageError(f"The seed must be 0 or more, not {seed}.")
        assignment = load_assignment(config, word_list)
        return cls(assignment, interpreter.find(python and os.fspath(python), assignment.settings.packages), seed)

    def grade(self, path: Path) -> Result:
        result = self.play(path)[0]
        warn_once(result.confinement)
        return result

    def play(
        self, path: Path, *, game: str | None = None, jobs: int | None = None, foreign: Collection[str] = ()
    ) -> tuple[Result, str | None]:
        """The result, and the whole transcript of the game with this id."""
        if not (path.is_dir() or path.is_file()):
            raise UsageError(f"There is no file or folder {path}.")
        if not os.access(path, os.R_OK):
            raise UsageError(f"Cannot read {path}: permission denied.")
        if path.is_symlink() and path.is_file():
            path = path.resolve()
        assignment, first_rule = self.assignment, self.assignment.rules[0].id
        try:
            submission = Submission(path, foreign)
            located = locate.locate(submission, assignment.clues, first_rule)
            programs = [submission.program(script) for script in located.scripts]
        except TooLarge as limit:
            fix = "Remove what the game does not need, such as installed packages or data, and push again."
            return self.unplayed(Finding(rule=first_rule, code="too-large", message=str(limit), fix=fix)), None
        if located.problem:
            return self.unplayed(located.problem), None
        outcomes = []
        for program in programs:
            with Runner(program, self.python, assignment.settings.limits, jobs) as runner:
                marks = assignment.mark(runner, self.seed, game)
            marks.findings += locate.advice(program.script, located, assignment.clues, first_rule)
            result = score(assignment, marks, program.script, program.files, runner.layers)
            outcomes.append((result, marks.transcripts.get(game or "")))
        return max(outcomes, key=lambda outcome: sum(r.max_points for r in outcome[0].rules if r.status == "pass"))

    def unplayed(self, reason: Finding) -> Result:
        """A scored 0, for a submission that could not be run at all."""
        marks = self.assignment.unplayed()
        marks.findings = [reason]
        marks.unobserved = {rule.id: reason.rule for rule in self.assignment.rules}
        return score(self.assignment, marks, None, {}, ())
