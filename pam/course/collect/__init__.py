"""Read each student's latest score, and their code, from GitHub."""

import json
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from tqdm import tqdm

from pam import files
from pam.course.exports import Score
from pam.course.students import COMMIT_FILE
from pam.errors import GraderError, UsageError
from pam.github.api import DEFAULT_API, GitHub, RateLimited, Refused
from pam.reports.sheets import csv_lines
from pam.reports.workflow import FAULT_TITLE, REPORT_TITLE
from pam.submission.folder import TooLarge

PERMISSION = "Use a classic token with the repo scope: fine-grained tokens cannot read check runs."
_LATE = "pushed after the deadline"
COLUMNS = (
    "assignment_name",
    "assignment_url",
    "starter_code_url",
    "github_username",
    "roster_identifier",
    "student_repository_name",
    "student_repository_url",
    "submission_timestamp",
    "points_awarded",
    "points_available",
)
_MOST_PUSHES = 10  # How far back to look for a score.
_EMPTY_REPOSITORY_STATUSES = (404, 409, 422)


@dataclass
class Row:
    """What GitHub holds for one student's repository."""

    assignment: str
    username: str
    repository: str
    """Its name, without the organisation."""
    url: str
    pushed_at: datetime | None = None
    """When GitHub saw the push that counts."""
    commit: str | None = None
    """What to download: that push's commit, or the branch where no push is known."""
    score: Score | None = None
    notes: list[str] = field(default_factory=list)
    failed: bool = False
    """Whether the repository could not be read, which is not the student's fault."""


@dataclass(frozen=True)
class _Push:
    commit: str
    time: datetime
    """By GitHub's own clock. A commit's date is the student's to set."""


def client(api: str | None, token: str) -> GitHub:
    return GitHub(api or DEFAULT_API, token, permission=PERMISSION, patience=3700)


def collect(github: GitHub, org: str, prefix: str, before: datetime | None, download: Path | None) -> list[Row]:
    """One row for each of the assignment's repositories. With `download`, their code is put in that folder."""
    assignment = prefix.removesuffix("-")
    rows: list[Row] = []
    try:
        repositories = _repositories(github, org, assignment)
        for repository in tqdm(repositories, unit=" repositories", file=sys.stderr, disable=None):
            name = repository["name"]
            row = Row(assignment, name[len(assignment) + 1 :], name, repository.get("html_url", ""))
            try:
                _read_score(github, f"{org}/{name}", repository["default_branch"], before, row)
                if download:
                    _download(github, f"{org}/{name}", row, download)
            except TooLarge:
                row.notes.append("too large to download")
            except GraderError as error:
                if _would_fail_for_all(error, rows):
                    raise
                row.notes.append(f"could not be read: {error}")
                row.failed = True
            rows.append(row)
    except Refused as error:
        if error.status >= 500:
            raise
        raise UsageError(str(error)) from error
    return rows


def _repositories(github: GitHub, org: str, assignment: str) -> list[dict[str, Any]]:
    everything = list(github.items(f"/orgs/{org}/repos", type="all", sort="full_name"))
    theirs = [
        repository
        for repository in everything
        if repository["name"].lower().startswith(f"{assignment.lower()}-") and not repository.get("is_template")
    ]
    if not theirs:
        raise UsageError(
            f"The token sees {len(everything)} repositories in {org}, and none is named {assignment}-USERNAME."
        )
    return theirs


def _would_fail_for_all(error: GraderError, earlier: list[Row]) -> bool:
    """A denial is the token's fault, unless the token has already read another repository."""
    if isinstance(error, RateLimited):
        return True
    is_denied = isinstance(error, Refused) and error.status in (401, 403)
    return is_denied and all(row.failed for row in earlier)


def _pushes(github: GitHub, repository: str, branch: str) -> list[_Push]:
    """The pushes that started a workflow run, newest first."""
    runs = github.items(f"/repos/{repository}/actions/runs", "workflow_runs", branch=branch)
    pushes = [
        _Push(run["head_sha"], datetime.fromisoformat(run["created_at"]))
        for run in runs
        if run.get("event", "push") == "push"
    ]
    return sorted(pushes, key=lambda push: push.time, reverse=True)


def _read_score(github: GitHub, repository: str, branch: str, before: datetime | None, row: Row) -> None:
    """Fill in the last push that was in time, and the latest score up to it."""
    pushes = _pushes(github, repository, branch)
    if not pushes:
        _without_runs(github, repository, branch, before, row)
        return
    in_time = [push for push in pushes if before is None or push.time <= before]
    if not in_time:
        row.notes.append(f"late: only {_LATE}")
        return
    if len(in_time) < len(pushes):
        row.notes.append(f"also {_LATE}, which is not counted")
    row.commit, row.pushed_at = in_time[0].commit, in_time[0].time
    commits = list(dict.fromkeys(push.commit for push in in_time))
    for commit in commits[:_MOST_PUSHES]:
        row.score = _score(github, repository, commit)
        if row.score:
            if commit != row.commit:
                row.notes.append(f"the last push has no score, so this is that of {commit[:7]}")
            return
    row.notes.append("no run has reported a score")


def _without_runs(github: GitHub, repository: str, branch: str, before: datetime | None, row: Row) -> None:
    try:
        score = _score(github, repository, f"heads/{branch}")
    except Refused as error:
        if error.status not in _EMPTY_REPOSITORY_STATUSES:
            raise
        row.notes.append("empty repository")
        return
    if before:
        row.notes.append("no workflow run, so the time of the push is unknown")
    else:
        row.commit, row.score = branch, score
        if score is None:
            row.notes.append("no workflow run")


def _score(github: GitHub, repository: str, ref: str) -> Score | None:
    checks = github.items(f"/repos/{repository}/commits/{ref}/check-runs", "check_runs", filter="all")
    finished = [check for check in checks if check.get("status") == "completed"]
    for check in sorted(finished, key=lambda check: (check.get("completed_at") or "", check["id"]), reverse=True):
        if (check.get("output") or {}).get("annotations_count") == 0:
            continue
        annotations = list(github.items(f"/repos/{repository}/check-runs/{check['id']}/annotations"))
        if any((annotation.get("title") or "").startswith(FAULT_TITLE) for annotation in annotations):
            continue  # Its 0 is not the student's.
        for annotation in annotations:
            if annotation.get("title") == REPORT_TITLE and (score := _parse(annotation.get("message"))):
                return score
    return None


def _parse(message: Any) -> Score | None:
    try:
        report = json.loads(message)
        points, most = report["totalPoints"], report["maxPoints"]
    except (ValueError, KeyError, TypeError, RecursionError):
        return None
    if all(type(number) in (int, float) and 0 <= number < 10**9 for number in (points, most)):
        return Score(points, most)
    return None


def _download(github: GitHub, repository: str, row: Row, folder: Path) -> None:
    target = folder / row.repository
    if not re.fullmatch(r"[\w-][\w.-]*", row.repository):
        raise GraderError("its name is not one that GitHub gives")
    stamp = target / COMMIT_FILE
    if target.exists() and not stamp.is_file():
        raise UsageError(
            f"{target} exists and was not downloaded by PAM. Move it, or choose another --download folder."
        )
    if stamp.is_file() and stamp.read_text().strip() == row.commit:
        return
    files.make_folder(folder)
    with tempfile.TemporaryDirectory(dir=folder, prefix=".") as draft:
        fresh = Path(draft, "code")
        fresh.mkdir()
        if row.commit:
            named = github.download(repository, row.commit, fresh)
            shutil.rmtree(fresh / COMMIT_FILE, ignore_errors=True)
            commit = row.commit if row.pushed_at else named  # Without a push, the row has only a branch's name.
            files.replace(fresh / COMMIT_FILE, f"{commit or ''}\n")
        if target.exists():  # From an earlier run, perhaps with another deadline.
            target.rename(Path(draft, "old"))
        if row.commit:
            fresh.rename(target)


def grades_csv(rows: Sequence[Row]) -> Iterator[str]:
    def cells(row: Row) -> list[object]:
        time = row.pushed_at and row.pushed_at.astimezone(UTC).strftime("%Y-%m-%d %H:%M:%S UTC")
        who = [row.username, "", row.repository, row.url]
        points = [row.score.points, row.score.out_of] if row.score else [None, None]
        return [row.assignment, "", "", *who, time, *points, "; ".join(row.notes)]

    return csv_lines([[*COLUMNS, "note"], *map(cells, rows)])
