"""Finding the script in a real repository."""

import json

import pytest
from kit import PLAIN, SCRIPT, codes, edited, write

from pam.grading import Grader
from pam.submission import folder

pytestmark = pytest.mark.quick

SIX_LIVES = edited(("lives = 7", "lives = 6"))
OTHER_WORK = {
    "calculator.py": "a = input('Number: ')\nprint(int(a) * 2)\n",
    "week2/number.py": "import random\nn = random.randint(1, 9)\nwhile int(input('Guess: ')) != n:\n    pass\n",
}
AS_FUNCTION = "def play():\n" + "".join(f"    {line}\n" for line in PLAIN.splitlines())


def prepare(folder):
    return Grader.load(None, None, None, 0).prepare(folder)


@pytest.mark.parametrize(
    ("files", "script"),
    [
        ({"a/b/c/task 4.py": PLAIN, **OTHER_WORK}, "a/b/c/task 4.py"),
        ({"hangman.py": PLAIN, f"old/{SCRIPT}": "print(input())"}, f"old/{SCRIPT}"),
        ({"game.py": PLAIN, "Surname_Initial_Hangman.py": "# Write here.\n"}, "game.py"),
        ({"game.py": PLAIN, "test_my_hangman.py": "import pytest\n" + PLAIN, "tests/check.py": PLAIN + "1"}, "game.py"),
        ({"game.py": PLAIN, "env/pyvenv.cfg": "", f"env/lib/{SCRIPT}": PLAIN, f".old/{SCRIPT}": PLAIN}, "game.py"),
        ({"run.py": "from hangman import play\nplay()\n", "hangman.py": AS_FUNCTION}, "run.py"),
        (
            {
                "hangman.py": AS_FUNCTION + "if __name__ == '__main__':\n    play()\n",
                "try.py": "import hangman\nprint(1)",
            },
            "hangman.py",
        ),
        ({"work/game.py": PLAIN, "work/pyvenv.cfg": "", f"work/bin/{SCRIPT}": PLAIN}, "work/game.py"),
        ({"game.py": PLAIN, "backup/game.py": PLAIN}, "game.py"),
        ({"game.py": PLAIN + "(", **OTHER_WORK}, "game.py"),
    ],
)
def test_the_script_is_found(tmp_path, files, script):
    assert prepare(write(tmp_path, files)).located.scripts == (script,)


def test_equally_likely_scripts_are_named_and_the_better_counts(grade):
    result = grade(None, files={"first.py": SIX_LIVES, "second.py": PLAIN})
    finding = result.findings[0]
    assert (result.script, result.points, finding.code) == ("second.py", 100, "several-scripts")
    assert "first.py and second.py" in finding.message
    assert "Delete the others" in finding.fix


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("work.ipynb", json.dumps({"cells": [{"source": PLAIN.splitlines(keepends=True)}]}), "a notebook"),
        ("README.md", f"```python\n{PLAIN}```", "a README"),
        ("Hangman", PLAIN, "without .py"),
        ("hangman.py.txt", PLAIN, "without .py"),
        ("Hangman v1.2", PLAIN, "without .py"),
    ],
)
def test_code_that_is_not_a_script_is_pointed_out(grade, name, content, said):
    result = grade(None, files={name: content, "calculator.py": OTHER_WORK["calculator.py"]})
    assert (result.script, result.points, result.findings[0].file) == (None, 0, name)
    assert said in result.findings[0].message


def test_no_script_is_a_scored_zero(grade):
    result = grade(
        None, files=Grader.load(None, None, None, 0).assignment.handouts() | {"Surname_Initial_Hangman.py": ""}
    )
    assert (result.points, codes(result)) == (0, ["no-guess"])
    assert [rule.status for rule in result.rules] == ["fail"] + ["skip"] * 8


def test_an_empty_repository(grade):
    result = grade(None)
    assert (result.script, codes(result), result.errors) == (None, ["no-script"], ("Spawn error",) * 20)


def test_unrelated_files_are_not_copied(tmp_path):
    folder = write(tmp_path, {SCRIPT: PLAIN + "open('data/art.txt')", "data/art.txt": "x" * 2**20})
    write(folder, {f"notes/{number}.md": "" for number in range(300)})
    with (folder / "video.mp4").open("wb") as file:
        file.truncate(2**33)
    (program,) = prepare(folder).programs
    assert {SCRIPT, "data/art.txt"} <= set(program.files)
    assert "video.mp4" not in program.files and len(program.files) < 50


def test_a_lone_script_gets_only_what_it_uses(tmp_path):
    files = {"a.py": "import art.big\nopen('b.py'), open('tips.txt')", "b.py": "", "art/big.py": "from . import small"}
    write(tmp_path, files | {"art/small.py": "", "tips.txt": "", "other.txt": ""})
    assert set(prepare(tmp_path / "a.py").programs[0].files) == {"a.py", "art/big.py", "art/small.py", "tips.txt"}


def test_limits_are_refused_clearly(grade, monkeypatch):
    assert "larger than 1 MB" in grade(PLAIN + "#" * 2**20).findings[0].message
    assert "larger than 32 MB" in grade(PLAIN + "'big.txt'", files={"big.txt": bytes(2**25)}).findings[0].message
    monkeypatch.setattr(folder, "MAX_ENTRIES", 5)
    result = grade(PLAIN, files=dict.fromkeys("abcdef", ""))
    assert (result.points, result.findings[0].message) == (0, "Your repository has more than 5 files.")
