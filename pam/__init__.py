"""PAM, an autograder for beginners' Python console games. The names in `__all__` are its whole public API."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from pam.errors import GraderError, UsageError
from pam.results import Audit, Finding, Result, Rule
from pam.version import __version__

__all__ = ["Audit", "Finding", "GraderError", "Result", "Rule", "UsageError", "__version__", "grade", "grade_many"]

_Path = str | os.PathLike[str]


def _require_terminals() -> None:
    if sys.platform == "win32":
        raise UsageError("PAM cannot run programs on Windows itself. Use WSL (wsl --install) or the container image.")


def grade(
    path: _Path,
    *,
    word_list: _Path | None = None,
    config: _Path | None = None,
    python: _Path | None = None,
    seed: int = 0,
) -> Result:
    """Grade a script, or the repository that holds one."""
    _require_terminals()
    from pam.grading import Grader

    return Grader.load(config, word_list, python, seed).grade(Path(path))
