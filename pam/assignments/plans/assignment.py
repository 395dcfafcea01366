"""An assignment that is described by a test plan. Each scenario is one rule."""

import posixpath
import re
import unicodedata
from collections import Counter
from pathlib import Path

from pam.assignments.plans import marking
from pam.assignments.plans.compiler import Compiler
from pam.assignments.plans.settings import Plan
from pam.checks import database, matching
from pam.checks.assignment import SETTINGS_FILE, Evidence
from pam.errors import UsageError
from pam.files import read_text
from pam.results import Rule
from pam.runner.pool import Runner
from pam.submission.clues import Clues

_MOST_CLUES = 12


def _slug(title: str) -> str:
    plain = unicodedata.normalize("NFKD", title.lower()).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", plain.replace("'", "")))[:60].strip("-")


class Scenarios:
    def __init__(self, plan: Plan, path: Path) -> None:
        self.settings, self.title, self._path = plan, plan.title, path
        compiler = Compiler(plan, path)
        rules: dict[str, Rule] = {}
        self._tests: list[marking.Test] = []
        for number, scenario in enumerate(plan.scenarios, 1):
            if len(scenario.title) > 120 or any(rule.title == scenario.title for rule in rules.values()):
                compiler.refuse(scenario, "title", "give each scenario a title of its own, of at most 120 characters.")
            name = _slug(scenario.title)  # It heads a column of results.csv too.
            name = (
                name
                if name not in (*rules, "", "student", "commit", "points", "note")
                else f"{name or 'scenario'}--{number}"
            )
            rules[name] = Rule(id=name, title=scenario.title, max_points=scenario.points)
            files = {file: text.encode() for file, text in (plan.files | scenario.files).items()}
            self._tests.append(marking.Test(name, scenario, files, compiler.runs(scenario)))
        self.rules = tuple(rules.values())
        self.lesser_rules = frozenset(rules)
        actions = [action for test in self._tests for run in test.runs for action in run]
        for step in {step.query: step for key, step in actions if key == "query"}.values():
            if problem := database.syntax_error(step.query or ""):
                compiler.refuse(step, "query", f"SQLite cannot run this query: {problem}. Write one SELECT.")
        texts = Counter(text for key, step in actions if key == "expect" for text in step.expect)
        phrases = Counter(max(re.split(r"\S*[\d{]\S*", text.lower()), key=len).strip(" :,.!") for text in texts)
        content = {
            matching.literal(phrase, exact=False).pattern: 1 for phrase in list(filter(None, phrases))[:_MOST_CLUES]
        }
        script = plan.script and posixpath.basename(plan.script)
        convention = re.compile(re.escape(script), re.IGNORECASE) if script else None
        self.clues = Clues(
            script, convention, re.sub(r"[\W_]", "", Path(script or plan.title).stem), content, frozenset(plan.files)
        )

    def examine(self, runner: Runner, seed: int, wanted_game: str | None) -> Evidence:
        return marking.mark(runner, self._tests, seed, wanted_game)

    def unplayed(self) -> Evidence:
        return Evidence()

    def course_files(self) -> dict[str, str]:
        return {SETTINGS_FILE: read_text(self._path, "settings file", 2**20)}

    def fingerprint(self) -> str:
        return repr(self.settings)

    def handouts(self) -> dict[str, str]:
        plan = self.settings
        brief = read_text(self._path.parent / plan.brief, "brief", 2**20).rstrip() if plan.brief else f"# {plan.title}"
        rows = "".join(f"| {rule.title.replace('|', '&#124;')} | {rule.max_points} |\n" for rule in self.rules)
        script = plan.script or "main.py"
        if script in plan.files or "README.md" in plan.files:
            raise UsageError(f"{self._path}: a starting file may not be named {script} or README.md.")
        readme = f"{brief}\n\n## Marks\n\n| Test | Points |\n|---|---|\n{rows}"
        return {"README.md": readme, **plan.files, script: "# Write your program here.\n"}
