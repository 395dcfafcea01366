"""`pam gradebook`."""

import csv
import io
import json

import pytest
from kit import run_pam, write

pytestmark = pytest.mark.quick

BATCH = """file_name,student,points,max_points,note
x,cs-1-hangman-user-a,90,100,
x,cs-1-hangman-a,70,100,
x,cs-1-hangman-team,80,100,
x,cs-1-hangman-stranger,60,100,
"""
ROSTER = """identifier,github_username,github_id,name
00123,User-A,1,Élève A
00456,a,2,=Student B
00789,c,3,Student C
00790,d,4,Student D
00791,e,5,Student E
00792,,,
"""
CLASSROOM = """assignment_name,github_username,roster_identifier,student_repository_name,submission_timestamp,points_awarded,points_available,group_name
hangman,user-a,123,cs-1-hangman-user-a,2026-03-01 10:00:00 UTC,100,100,
hangman,a,00456,cs-1-hangman-a,2026-03-02 10:00:00 UTC,3.5,5,
hangman,c,00789,cs-1-hangman-team,2026-03-01 10:00:00 UTC,80,100,team
hangman,d,00790,cs-1-hangman-team,2026-03-01 10:00:00 UTC,80,100,team
hangman,e,00791,cs-1-hangman-e,,0,100,
"""  # noqa: E501


@pytest.fixture
def gradebook(tmp_path):
    def gradebook(*contents, options=()):
        write(tmp_path, {f"{number}.csv": content for number, content in enumerate(contents)})
        ran = run_pam("gradebook", *(f"{number}.csv" for number in range(len(contents))), *options, cwd=tmp_path)
        rows = list(csv.DictReader(io.StringIO(ran.stdout)))
        ran.marks = [(r["github_username"], r["points"], r["flags"]) for r in rows if "flags" in r]
        return ran

    return gradebook


def test_the_regrade_is_the_mark_and_oddities_are_flagged(gradebook):
    ran = gradebook(CLASSROOM, BATCH, ROSTER, options=["--deadline", "2026-03-01T17:00Z"])
    assert ran.stdout.splitlines()[1:] == [
        ",00792,,,,,,,,no submission",
        "'=Student B,00456,,,a,70,100,3.5,5,late",
        "Student C,00789,,,c,80,100,80,100,",
        "Student D,00790,,,d,80,100,80,100,",
        "Student E,00791,,,e,,,,,no submission",
        "Élève A,00123,,,User-A,90,100,100,100,reported 100/100 differs from the regrade",
        "cs-1-hangman-stranger,,,,,60,100,,,matches nobody on the roster",
    ]
    assert "User-A: reported 100/100 differs" in ran.stderr


def test_a_hyphenated_prefix_is_worked_out(gradebook):
    marks = {name: points for name, points, _ in gradebook(BATCH, ROSTER).marks}
    assert (marks["User-A"], marks["a"]) == ("90", "70")


def test_the_end_of_a_name_is_not_taken_for_a_username(gradebook):
    batch = "file_name,student,points,max_points\nx,user-c,90,100\nx,a,80,100\nx,d,70,100\n"
    assert ("c", "", "may be the author of user-c") in gradebook(batch, ROSTER).marks


def test_an_input_is_never_overwritten(gradebook, tmp_path):
    assert gradebook(BATCH, ROSTER, options=["--out", "1.csv"]).returncode == 2
    assert (tmp_path / "1.csv").read_text() == ROSTER


def test_a_zero_for_want_of_a_script_is_flagged(gradebook):
    batch = "file_name,student,points,max_points,note\nx,a,0,100,worth a look: no-script\n"
    assert ("a", "0", "check the regrade: no-script") in gradebook(batch, ROSTER).marks


def test_conventional_file_names_match_by_surname_and_initial(gradebook):
    batch = "file_name,student,points,max_points\nx,Doe_J_Hangman,90,100\nx,Roe_R_Hangman,80,100\n"
    roster = "username,first_name,last_name,role\nj,J,Doe,student\nr1,R,Roe,\nr2,R,Roe,\nt,T,Teacher,teacher\n"
    assert [mark[:2] for mark in gradebook(batch, roster).marks] == [("j", "90"), ("r1", ""), ("r2", ""), ("", "80")]


def test_canvas_and_moodle(gradebook):
    canvas = gradebook(CLASSROOM, BATCH, ROSTER, options=["--format", "canvas", "--title", "Hangman"])
    assert canvas.stdout.splitlines()[:3] == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Hangman",
        "Points Possible,,,,,100",
        "'=Student B,,00456,00456,,70",
    ]
    assert "Left out, for want of a mark or a match: 00792, e, cs-1-hangman-stranger" in canvas.stderr
    moodle = gradebook(CLASSROOM, BATCH, ROSTER, options=["--format", "moodle", "--max-score", "15"])
    assert moodle.stdout == "ID number,Assignment\n00456,10.5\n00789,12\n00790,12\n00123,13.5\n"


URL = "https://example.com/org/cs-hangman-group-1/commit/0"
ATTEMPT = {"score": 8, "max-score": 10, "datetime": "2026-03-02T00:00:00Z", "late": True, "commit": URL}
SCORES = {
    "schema": "classroom50/scores/v1",
    "assignments": {
        "hangman": {
            "entries": [
                {"owner": "group-1", "member_usernames": ["a", "b"], "submissions": [ATTEMPT, ATTEMPT | {"score": 10}]},
                {"owner": "c", "submissions": []},
            ]
        }
    },
}
WEB = f"""name,first_name,last_name,usernames,score,max_score,submissions,submitted_at,late,commit,review,release
Group 1,,,"a, b",8,10,2,2026-03-02T00:00:00Z,yes,{URL},,
Student C,,,c,0,10,0,,no,,,
"""
ATTEMPTS = f"""username,score,provenance_warning,max_score,datetime,review_url,late,override
a,10,,10,2026-03-01T00:00:00Z,{URL},false,
a,8,,10,2026-03-02T00:00:00Z,{URL},true,
b,8,,10,2026-03-02T00:00:00Z,{URL},true,
b,10,,10,2026-03-01T00:00:00Z,{URL},false,
c,,,,,,,
"""


@pytest.mark.parametrize("export", [json.dumps(SCORES), WEB, ATTEMPTS], ids=["json", "web", "attempts"])
def test_classroom_50_exports_agree(gradebook, export):
    assert gradebook(export).marks == [("a", "8", "late"), ("b", "8", "late"), ("c", "", "no submission")]
    regrade = "file_name,student,points,max_points\nx,cs-hangman-group-1,80,100\n"
    assert gradebook(export, regrade).marks[:2] == [("a", "80", "late"), ("b", "80", "late")]


def test_a_score_that_was_not_regraded_is_no_mark(gradebook):
    marks = gradebook(CLASSROOM, "file_name,student,points,max_points\nx,a,70,100\n").marks
    assert ("user-a", "", "reported a score but was not regraded, so no mark") in marks


SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "unicode-text": lambda text: text.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "continental": lambda text: "sep=;\n" + text.replace(",", ";").replace(".", ","),
    "headings": lambda text: text.partition("\n")[0].replace("_", " ").upper() + "\n" + text.partition("\n")[2],
    "totals": lambda text: text + (",,,630\n" if "points" in text else ",,,"),
    "title-and-gaps": lambda text: "Marks, term 1,,\n\n" + text.replace("\n", "\n,,,\n"),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_files_as_spreadsheets_save_them(gradebook, save):
    files = (CLASSROOM, BATCH, ROSTER)
    assert gradebook(*map(save, files)).stdout == gradebook(*files).stdout != ""


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("a,b\n1,2\n", "no header that PAM knows"),
        (b"PK\x03\x04\x14\x00" + b"zipped" * 50, "Save it as plain text (or CSV)"),
        (CLASSROOM.replace("3.5", "three"), "line 3: points_awarded is `three`"),
        (CLASSROOM.replace("00456", "4.56E+11"), "line 3: roster_identifier is `4.56E+11`"),
        (CLASSROOM.replace("2026-03-02 10:00:00 UTC", "02/03/2026 10:00"), "line 3: cannot tell which time"),
        (CLASSROOM.replace("3.5,5,", "3,5,5,x"), "line 3: more cells"),
        (CLASSROOM.replace("points_available", "other"), "lacks a column"),
        (ROSTER, "hold no marks"),
        (BATCH.partition("\n")[0], "no students"),
        ('{"schema": "pam/batch/v1"}', "damaged"),
        (json.dumps(SCORES | {"assignments": {"a": {}, "b": {}}}), "--assignment"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_what_cannot_be_read_names_its_cause(gradebook, content, cause):
    ran = gradebook(content, options=["--deadline", "2026-03-01T17:00Z"])
    assert (ran.returncode, ran.stdout, cause in ran.stderr) == (2, "", True), ran.stderr
