"""Faults that are not the student's. A student's fault is a finding, never an exception."""


class UsageError(Exception):
    """Wrong arguments, settings or input files. The message names the cause and the fix."""


class GraderError(Exception):
    """PAM, or the machine it runs on, failed."""
