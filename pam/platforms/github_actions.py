"""The GitHub Action: turn its inputs into a grade, and the grade into outputs, annotations and a summary."""

import contextlib
import logging
import os
import signal
import sys
import traceback
from collections.abc import Mapping
from pathlib import Path

from pam.errors import GraderError, UsageError
from pam.grading import Grader
from pam.reports import classroom, markdown, text, workflow
from pam.reports.plain import seen_from
from pam.results import Finding, Result, Rule, scaled
from pam.submission import locate
from pam.submission.folder import TooLarge

_SUMMARY_BYTES = 1_000_000
_PERMISSION = "Give the job `permissions: contents: read`, and with docker:// pass `token: ${{ github.token }}`."


def _input(environment: Mapping[str, str], name: str) -> str:
    """An input that is missing, as under docker://, is the same as an empty one."""
    variable = f"INPUT_{name.upper()}"
    return (environment.get(variable) or environment.get(variable.replace("-", "_"), "")).strip()


def _max_score(environment: Mapping[str, str]) -> int | None:
    value = _input(environment, "max-score")
    if value and not (value.isdecimal() and 0 < int(value[:9]) <= 10**6):
        raise UsageError(f"The input max-score must be a whole number from 1 to 1000000, not `{value}`.")
    return int(value) if value else None


def _file(workspace: Path, name: str, value: str) -> Path | None:
    """A relative input stays inside the repository, whatever links the student has put there."""
    real = Path(os.path.realpath(workspace / value))
    inside = real.is_relative_to(workspace) and ".git" not in real.relative_to(workspace).parts
    if not inside and not os.path.isabs(value):
        raise UsageError(f"The input {name} is `{value}`, which leads outside the repository.")
    return real if value else None


def _check_out(environment: Mapping[str, str], workspace: Path) -> None:
    from pam.github.api import DEFAULT_API, GitHub

    repository, commit = environment.get("GITHUB_REPOSITORY"), environment.get("GITHUB_SHA")
    if not repository or not commit:
        raise UsageError("The workspace is empty, and GITHUB_REPOSITORY and GITHUB_SHA do not say what to check out.")
    token = _input(environment, "token") or environment.get("GITHUB_TOKEN")
    github = GitHub(environment.get("GITHUB_API_URL") or DEFAULT_API, token, permission=_PERMISSION, patience=65)
    try:
        github.download(repository, commit, workspace)
    finally:
        owner = workspace.stat()
        for folder, folders, files in os.walk(workspace) if os.geteuid() == 0 else ():
            for name in folders + files:  # Later steps run as the workspace's owner.
                os.lchown(os.path.join(folder, name), owner.st_uid, owner.st_gid)


def _grade(environment: Mapping[str, str]) -> Result:
    workspace = Path(environment.get("GITHUB_WORKSPACE") or ".").resolve()
    inputs = {name: _input(environment, name) for name in ("path", "config", "word-list")}
    if not any(workspace.iterdir()):
        try:
            _check_out(environment, workspace)
        except TooLarge as limit:
            grader = Grader.load(None, None, None, 0)
            return grader.unplayed(locate.too_large(limit, grader.assignment.rules[0].id))
    path, config, word_list = (_file(workspace, name, value) for name, value in inputs.items())
    grader, path = Grader.load(config, word_list, None, 0), path or workspace
    if not path.exists():
        return grader.unplayed(
            Finding(
                rule=grader.assignment.rules[0].id,
                code="no-script",
                message=f"Your repository has no {inputs['path']}.",
                fix=f"Put your work in {inputs['path']}, then commit and push it.",
            )
        )
    options = [word for name in ("config", "word-list") if inputs[name] for word in (f"--{name}", inputs[name])]
    folder = os.path.relpath(path if path.is_dir() else path.parent, workspace)
    return seen_from(grader.grade(path), folder, options)


def _grader_fault(cause: str, max_points: int) -> Result:
    finding = Finding(
        rule="grader",
        code="grader-fault",
        message=f"PAM could not grade this push. This is not your fault. {cause}",
        fix="Run the job again. If this message comes back, show it to your instructor.",
    )
    rule = Rule(id="grader", title=workflow.FAULT_TITLE, status="fail", max_points=max_points)
    return Result(assignment="Not graded", script=None, result="error", rules=(rule,), findings=(finding,))


def _append(environment: Mapping[str, str], variable: str, content: str) -> None:
    if name := environment.get(variable):
        with open(name, "a", encoding="utf-8") as file:
            file.write(content)


def _stop(number: int, _frame: object) -> None:
    raise GraderError(f"The job was stopped ({signal.strsignal(number)}).")


def main(environment: Mapping[str, str] = os.environ) -> int:
    for number in (signal.SIGTERM, signal.SIGINT):  # As process 1, it would otherwise ignore them.
        signal.signal(number, _stop)
    logging.basicConfig(format="PAM: %(message)s")
    with contextlib.suppress(AttributeError):
        sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    report, max_score = _input(environment, "report").lower() or "true", None
    try:
        max_score = _max_score(environment)
        if report not in ("true", "false"):
            raise UsageError(f"The input report must be true or false, not `{report}`.")
        result = _grade(environment)
        result, status = scaled(result, max_score) if max_score else result, int(result.result != "pass")
    except (UsageError, GraderError) as error:
        result, status = _grader_fault(str(error), max_score or 100), 2 if isinstance(error, UsageError) else 3
    except Exception as error:
        sys.stderr.write(workflow.defused(traceback.format_exc()))
        result, status = _grader_fault(f"{type(error).__name__}: {error}", max_score or 100), 3
    outputs = {
        "result": classroom.reporter_output(result),
        "points": result.points,
        "max-points": result.max_points,
        "verdict": result.result,
    }
    _append(environment, "GITHUB_OUTPUT", "".join(f"{name}={value}\n" for name, value in outputs.items()))
    if report != "false":
        sys.stdout.write(workflow.score_notices(result.points, result.max_points))
    sys.stdout.write(workflow.annotations(result) + workflow.defused(text.render(result, colour=False)))
    _append(environment, "GITHUB_STEP_SUMMARY", markdown.render(result, _SUMMARY_BYTES))
    return 0 if report == "false" else status
