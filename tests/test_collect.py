"""`pam collect`, against a loopback server that follows the documented API."""

import csv
import io

import pytest
from fake_github import TOKEN, report
from kit import run_pam, write

from pam.reports.workflow import FAULT_TITLE


@pytest.fixture
def collect(github, tmp_path):
    def collect(*options, token=TOKEN):
        variables = {"GH_TOKEN": token, "GITHUB_TOKEN": "", "GITHUB_API_URL": github.url}
        ran = run_pam("collect", "--org", "org", "--prefix", "hang-man", *options, env=variables, cwd=tmp_path)
        ran.rows = {row["github_username"]: row for row in csv.DictReader(io.StringIO(ran.stdout))}
        ran.points = {name: row["points_awarded"] for name, row in ran.rows.items()}
        return ran

    github.push("hang-man-user-a", {"a.py": "early"}, at="2026-03-01T09:00:00Z", annotations=[report(40)])
    github.push("hang-man-user-a", {"a.py": "on time"}, at="2026-03-01T16:59:00Z", annotations=[{}, {}, report(80)])
    github.push("hang-man-user-a", {"a.py": "late"}, at="2026-03-01T17:01:00Z", annotations=[report(100)])
    return collect


@pytest.mark.quick
def test_every_repository_is_a_row(collect, github):
    github.repositories |= {"hang-man-empty": [], "other-user-a": [], "hang-man": []}
    github.push("hang-man-norun", {}, run=False)
    github.push("hang-man-junk", {}, annotations=[report("=1+1"), {"title": "Autograding report", "message": None}])
    github.push("hang-man-broken", {}, annotations=[report(70)])
    github.push("hang-man-broken", {}, at="2026-03-02T00:00:00Z", annotations=[report(0), {"title": FAULT_TITLE}])
    ran = collect()
    assert ran.stdout.splitlines()[0] == (
        "assignment_name,assignment_url,starter_code_url,github_username,roster_identifier,student_repository_name,"
        "student_repository_url,submission_timestamp,points_awarded,points_available,note"
    )
    assert (ran.returncode, ran.points) == (0, {"broken": "70", "empty": "", "junk": "", "norun": "", "user-a": "100"})
    notes = [row["note"] for row in ran.rows.values()]
    assert notes[1:] == ["empty repository", "no run has reported a score", "no workflow run", ""]
    assert "the last push has no score" in notes[0]


@pytest.mark.quick
def test_before_takes_the_last_push_that_github_saw(collect, github, tmp_path):
    github.push("hang-man-late", {"a.py": "late"}, at="2026-03-02T00:00:00Z", annotations=[report(100)])
    collect("--download", "code")
    assert (tmp_path / "code/hang-man-user-a/a.py").read_text() == "late"
    ran = collect("--before", "2026-03-01T18:00+01:00", "--download", "code")
    assert ran.points == {"late": "", "user-a": "80"}
    assert ran.rows["user-a"]["submission_timestamp"] == "2026-03-01 16:59:00 UTC"
    assert ran.rows["late"]["note"] == "late: only pushed after the deadline"
    assert [path.read_text() for path in (tmp_path / "code").glob("*/a.py")] == ["on time"]
    assert not any("Authorization" in request for request in github.archive_requests)


def test_a_folder_that_pam_did_not_download_is_left_alone(collect, tmp_path):
    write(tmp_path, {"code/hang-man-user-a/mine.txt": "mine"})
    assert collect("--download", "code").returncode == 2
    assert (tmp_path / "code/hang-man-user-a/mine.txt").exists()


def test_rate_limits_and_server_errors_are_waited_out(collect, github):
    github.faults += [
        ("/orgs/", 403, {"x-ratelimit-remaining": 0, "x-ratelimit-reset": 0}, {"message": "API rate limit exceeded"}),
        ("annotations", 429, {"Retry-After": 1}, {}),
        ("actions/runs", 503, {}, b""),
    ]
    ran = collect()
    assert (ran.points, github.faults, ran.stderr.count("Waiting 1 s")) == ({"user-a": "100"}, [], 2)


def test_one_unreadable_repository_does_not_stop_the_rest(collect, github):
    github.push("hang-man-gone", {})
    github.faults += [("gone", 500, {}, b"")] * 4
    ran = collect()
    assert (ran.returncode, ran.points) == (3, {"gone": "", "user-a": "100"})
    assert "answered 500" in ran.rows["gone"]["note"]


def test_what_is_wrong_is_explained(collect, github):
    assert "Set GH_TOKEN" in collect(token="").stderr
    assert "wrong or expired" in collect(token="wrong").stderr
    assert "with a zone" in collect("--before", "2026-03-01").stderr
    assert "none is named snakes-USERNAME" in collect("--prefix", "snakes").stderr
    github.faults.append(("check-runs", 403, {}, {"message": "Resource not accessible by personal access token"}))
    ran = collect()
    assert (ran.returncode, ran.stdout, "fine-grained tokens cannot read check runs" in ran.stderr) == (2, "", True)


def test_the_token_does_not_follow_a_next_page_elsewhere(collect, github):
    github.faults.append(("/orgs/", 200, {"Link": f'<{github._archive_url}/archive/0>; rel="next"'}, []))
    assert ("another host" in collect().stderr, github.archive_requests) == (True, [])
