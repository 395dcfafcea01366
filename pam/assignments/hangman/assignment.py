"""The hangman assignment: its rules, its brief, and how to recognise and examine a script."""

import dataclasses
import re
from pathlib import Path

from pam import files
from pam.assignments.hangman import wordlist
from pam.assignments.hangman.settings import LESSER_RULES, Settings
from pam.checks.assignment import SETTINGS_FILE, Evidence
from pam.errors import UsageError
from pam.results import Rule
from pam.runner.pool import Runner
from pam.submission.clues import Clues

_FILE_NAME = "Surname_Initial_Hangman.py"


class Hangman:
    title = "Hangman"
    lesser_rules = LESSER_RULES

    def __init__(self, settings: Settings, config: Path | None, word_list: Path | None) -> None:
        self.settings, self._config = settings, config
        if word_list is None:
            named = config.parent / settings.word_list if config and settings.word_list else None
            word_list = named or files.shipped(wordlist.FILE_NAME)
        self.words = wordlist.load(word_list)
        if all(26 - len(set(word)) < settings.lives for word in self.words):
            raise UsageError(f"No word in {word_list} leaves {settings.lives} wrong letters to guess. Lower `lives`.")
        if settings.win_message.lower() == settings.lose_message.lower():
            raise UsageError("`win_message` and `lose_message` are the same. Make them differ.")
        self.word_list = wordlist.as_file(self.words).decode()
        self._word_list = wordlist.WordList(self.words)
        self.rules = tuple(
            Rule(id=field.name, title=field.metadata["description"], max_points=getattr(settings.points, field.name))
            for field in dataclasses.fields(settings.points)
        )
        self.clues = _clues(settings)

    def examine(self, runner: Runner, seed: int, wanted_game: str | None) -> Evidence:
        runner.warm_up()  # The lanes start while the rest is imported.
        from pam.assignments.hangman.examination import examine
        from pam.assignments.hangman.play.driver import Driver

        return examine(Driver(runner, self.settings, self._word_list, seed), wanted_game)

    def unplayed(self) -> Evidence:
        from pam.assignments.hangman.judge.error_names import SPAWN_ERROR

        return Evidence(result_fields={"errors": (SPAWN_ERROR,) * self.settings.games})

    def course_files(self) -> dict[str, str]:
        settings = files.read_text(self._config, "settings file", 2**20) if self._config else "# PAM's defaults.\n"
        return {SETTINGS_FILE: settings, wordlist.FILE_NAME: self.word_list}

    def fingerprint(self) -> str:
        return repr((dataclasses.replace(self.settings, word_list=None), self.words))

    def handouts(self) -> dict[str, str]:
        starter = "# Rename this file with your own surname and initial, then write your game here.\n"
        return {
            "README.md": self._brief(),
            wordlist.FILE_NAME: self.word_list,
            _FILE_NAME: starter,
        }

    def _brief(self) -> str:
        settings = self.settings
        duties = {
            "runs": "Start, ask for a guess, and never crash, hang or print without end.",
            "prompt": "Ask for each guess with exactly the prompt below. Capitals and spaces count.",
            "pauses": 'Wait for nothing but guesses: no menu, no name, no "press Enter", no "play again".',
            "board": "Just before each prompt, show the word with one `*` for each unknown letter, like `*a**a*`. "
            "Show no other `*`.",
            "reveal": "Show a correct letter in all its places and keep it there. End once the word is complete.",
            "lives": f"End the game on wrong guess number {settings.lives}. Correct guesses cost nothing.",
            "ending": f"After the last guess print `{settings.win_message}` if the word is complete, and otherwise "
            f"`{settings.lose_message}`. Capitals are up to you.",
            "words": 'Read the words from `word_list.txt`, one a line. Open it as `"word_list.txt"`, with no folder.',
            "uniform": "Pick the word at random, so that every word has the same chance.",
        }
        rows = "".join(
            f"| `{rule.id}` | {rule.max_points} | {duties[rule.id].replace('|', '&#124;')} |\n" for rule in self.rules
        )
        return (
            f"# Hangman\n\nWrite the game of hangman in Python 3, in a file named like `{_FILE_NAME}`.\n"
            "The program picks a secret word, and the player guesses it one letter at a time.\n\n"
            f"| Rule | Points | Your program must |\n|---|---|---|\n{rows}\n"
            f'The prompt is the text between these quotes:\n\n    "{settings.prompt}"\n\n'
            "The rest is up to you: colours, pictures, delays, and what happens when a letter is guessed twice.\n"
        )


def _clues(settings: Settings) -> Clues:
    """How to tell the game from other files. Each pattern that a file holds adds its weight."""
    content = {
        re.escape(settings.prompt.strip(" :").lower()): 4,
        r"word\w{0,20}\.txt": 3,
        "hang_? ?man": 2,
        re.escape(settings.win_message.lower()): 1,
        re.escape(settings.lose_message.lower()): 1,
        "guess": 1,
        "letter": 1,
        "word": 1,
        "random|secrets": 1,
        r"""["'][*_]""": 1,
    }
    convention = re.compile(r"[^\W\d_][\w' -]*_[^\W\d_]{1,2}_hangman\.py", re.IGNORECASE)
    return Clues(_FILE_NAME, convention, "hangman", content, frozenset({wordlist.FILE_NAME}))
