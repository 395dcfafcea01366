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
_EMPTY = (404, 409, 422)


@dataclass
class Row:
    assignment: str
    username: str
    repository: str
    url: str
    pushed_at: datetime | None = None
    commit: str | None = None  # What to download.
    score: tuple[float, float] | None = None
    notes: list[str] = field(default_factory=list)
    failed: bool = False


def client(api: str | None, token: str) -> GitHub:
    return GitHub(api or DEFAULT_API, token, permission=PERMISSION, patience=3700)


def collect(github: GitHub, org: str, prefix: str, before: datetime | None, download: Path | None) -> list[Row]:
    assignment = prefix.removesuffix("-")
    rows = []
    try:
        everything = list(github.items(f"/orgs/{org}/repos", type="all", sort="full_name"))
        theirs = [
            r for r in everything if r["name"].lower().startswith(f"{assignment.lower()}-") and not r.get("is_template")
        ]
        if not theirs:
            raise UsageError(
                f"The token sees {len(everything)} repositories in {org}, and none is named {assignment}-USERNAME."
            )
        for repository in tqdm(theirs, unit=" repositories", file=sys.stderr, disable=None):
            name = repository["name"]
            row = Row(assignment, name[len(assignment) + 1 :], name, repository.get("html_url", ""))
            rows.append(row)
            try:
                _read_score(github, f"{org}/{name}", repository["default_branch"], before, row)
                if download:
                    _download(github, f"{org}/{name}", row, download)
            except TooLarge:
                row.notes.append("too large to download")
            except GraderError as error:
                is_denied = isinstance(error, Refused) and error.status in (401, 403)
                if isinstance(error, RateLimited) or (is_denied and all(other.failed for other in rows[:-1])):
                    raise
                row.notes.append(f"could not be read: {error}")
                row.failed = True
    except Refused as error:
        if error.status >= 500:
            raise
        raise UsageError(str(error)) from error
    return rows


def _read_score(github: GitHub, repository: str, branch: str, before: datetime | None, row: Row) -> None:
    pushes: dict[str, datetime] = {}  # Newest first. The time is GitHub's own: commit dates are the student's to set.
    runs = github.items(f"/repos/{repository}/actions/runs", "workflow_runs", branch=branch)
    for run in sorted(runs, key=lambda run: run["created_at"], reverse=True):
        time = datetime.fromisoformat(run["created_at"])
        if run.get("event", "push") != "push":
            continue
        if before and time > before:
            row.notes[:] = [f"also {_LATE}, which is not counted"]
        else:
            pushes.setdefault(run["head_sha"], time)
    if not pushes and row.notes:
        row.notes[:] = [f"late: only {_LATE}"]
    elif not pushes:
        _without_runs(github, repository, branch, before, row)
    else:
        row.commit, row.pushed_at = next(iter(pushes.items()))
        for commit in list(pushes)[:_MOST_PUSHES]:
            if score := _score(github, repository, commit):
                row.score = score
                row.notes += [f"the last push has no score, so this is that of {commit[:7]}"] * (commit != row.commit)
                return
        row.notes.append("no run has reported a score")


def _without_runs(github: GitHub, repository: str, branch: str, before: datetime | None, row: Row) -> None:
    try:
        score = _score(github, repository, f"heads/{branch}")
    except Refused as error:
        if error.status not in _EMPTY:
            raise
        row.notes.append("empty repository")
        return
    if before:
        row.notes.append("no workflow run, so the time of the push is unknown")
    else:
        row.commit, row.score = branch, score
        row.notes += ["no workflow run"] * (score is None)


def _score(github: GitHub, repository: str, ref: str) -> tuple[float, float] | None:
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


def _parse(message: Any) -> tuple[float, float] | None:
    try:
        report = json.loads(message)
        points, most = report["totalPoints"], report["maxPoints"]
    except (ValueError, KeyError, TypeError, RecursionError):
        return None
    return (points, most) if all(type(n) in (int, float) and 0 <= n < 10**9 for n in (points, most)) else None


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
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UsageError(f"Cannot make the folder {folder}: {error.strerror}.") from error
    with tempfile.TemporaryDirectory(dir=folder, prefix=".") as draft:
        fresh = Path(draft, "code")
        fresh.mkdir()
        if row.commit:
            named = github.download(repository, row.commit, fresh)
            shutil.rmtree(fresh / COMMIT_FILE, ignore_errors=True)
            files.replace(fresh / COMMIT_FILE, f"{row.commit if row.pushed_at else named or ''}\n")
        if target.exists():  # From an earlier run, perhaps with another deadline.
            target.rename(Path(draft, "old"))
        if row.commit:
            fresh.rename(target)


def grades_csv(rows: Sequence[Row]) -> Iterator[str]:
    def cells(row: Row) -> list[object]:
        time = row.pushed_at and row.pushed_at.astimezone(UTC).strftime("%Y-%m-%d %H:%M:%S UTC")
        who = [row.username, "", row.repository, row.url]
        return [row.assignment, "", "", *who, time, *(row.score or (None, None)), "; ".join(row.notes)]

    return csv_lines([[*COLUMNS, "note"], *map(cells, rows)])
