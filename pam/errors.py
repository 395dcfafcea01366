"""Faults that are not the student's. A student's fault is a finding, never an exception."""

import sys


class UsageError(Exception):
    """Wrong arguments, settings or input files. The message names the cause and the fix."""


class GraderError(Exception):
    """PAM, or the machine it runs on, failed."""


def require_terminals() -> None:
    if sys.platform == "win32":
        raise UsageError("PAM cannot run programs on Windows itself. Use WSL (wsl --install) or the container image.")
