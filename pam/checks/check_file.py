"""Load the instructor's file of Python checks, and name the line of any mistake in it."""

import ast
import contextlib
import sys
import traceback
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from types import ModuleType

from pam.checks.declaring import Check, CheckFunction, declared
from pam.checks.program import Program
from pam.errors import GraderError, UsageError
from pam.files import read_text

_MODULE = "pam_checks"


class CheckFile:
    """The instructor's own code. It runs in the grader, unconfined."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.source = read_text(path, "checks file", 2**20)

    def load(self) -> list[Check]:
        """Run the file afresh, so that nothing that it remembers of one submission reaches the next."""
        module = sys.modules[_MODULE] = ModuleType(_MODULE)  # A dataclass looks for its module there.
        checks: list[Check] = []
        token = declared.set(checks)
        try:
            with self._mistakes_named():
                exec(compile(self.source, str(self.path), "exec", dont_inherit=True), vars(module))
        finally:
            declared.reset(token)
        if not checks:
            raise UsageError(f'{self.path} has no checks. Put @pam.check("A title") above each function that is one.')
        return [replace(check, function=self._guarded(check.function)) for check in checks]

    def _guarded(self, function: CheckFunction) -> CheckFunction:
        code = getattr(function, "__code__", None)
        first_line = code.co_firstlineno if code else None

        def guarded(program: Program) -> None:
            with self._mistakes_named(first_line):
                returned: object = function(program)  # type: ignore[func-returns-value]
                if returned not in (None, True):
                    raise TypeError(
                        f"`{function.__name__}` returned {returned!r}. "
                        "A check is a plain function that passes by returning, and fails by calling fail()"
                    )

        return guarded

    @contextlib.contextmanager
    def _mistakes_named(self, first_line: int | None = None) -> Iterator[None]:
        # What a check prints must not get into the result on standard output.
        try:
            with contextlib.redirect_stdout(sys.stderr):
                yield
        except GraderError:
            raise
        except (Exception, SystemExit) as error:
            raise UsageError(self._described(error, first_line)) from error

    def _described(self, error: BaseException, line: int | None) -> str:
        cause = f"{type(error).__name__}: {error}".removesuffix(": ")
        for frame in traceback.extract_tb(error.__traceback__):
            if frame.filename == str(self.path):
                line = frame.lineno
        if isinstance(error, SyntaxError) and error.filename == str(self.path):
            line, cause = error.lineno, f"SyntaxError: {error.msg}"
        advice = ""
        if isinstance(error, AssertionError):
            advice = " To fail a student, call game.fail() or program.fail() instead of assert."
        if isinstance(error, ImportError) or "__file__" in cause:
            advice = " A checks file stands alone: it may use only the standard library and pam, and no other files."
        where = f"{self.path}, line {line}" if line else str(self.path)
        return f"{where}: {cause.rstrip('.')}. This is a mistake in the checks, not in the submission.{advice}"

    def without_hidden(self) -> str:
        """The source that students may see: the hidden checks are cut out, with the comments directly above them."""
        hidden = {check.id for check in self.load() if check.hidden}
        lines = self.source.split("\n")
        for node in reversed(ast.parse(self.source).body):
            if isinstance(node, ast.FunctionDef) and node.name in hidden and node.decorator_list:
                hidden.remove(node.name)
                start = node.decorator_list[0].lineno - 1
                while start and lines[start - 1].startswith("#"):
                    start -= 1
                end = node.end_lineno or node.lineno
                while end < len(lines) and (not lines[end].strip() or lines[end][0] in " \t"):
                    end += 1
                del lines[start:end]
        if hidden:
            raise UsageError(
                f"{self.path}: the hidden check `{min(hidden)}` cannot be cut out of the students' copy. "
                "Define it at the top level of the file, with @check above it."
            )
        return "\n".join(lines).rstrip("\n") + "\n"
