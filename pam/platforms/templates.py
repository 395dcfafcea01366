"""What `pam init` writes: a student template repository, or Classroom 50's autograder folder."""

import os
import re
from pathlib import Path

from pam import files
from pam.assignments.loading import load_assignment
from pam.errors import UsageError

PLACEHOLDER = "OWNER/pam@v1"
SETTINGS, WORD_LIST = "settings.yml", "word_list.txt"
_COURSE_FOLDER = ".github/pam"
_PACKAGE = Path(files.__file__).parent

_WORKFLOW = """\
name: Autograding Tests

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  run-autograding-tests:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
"""
_CHECKING = """
## Check your work

Every push is graded. The feedback is in the latest run under **Actions**, or on Classroom 50 under **Releases**.
To get the same grade before you push, run this in your repository's folder.
It needs `pipx` and Python 3.11 or later; on Windows, use WSL.

    pipx run --spec git+https://github.com/{action} pam grade . {options}

Your instructor grades again after the deadline, and that is the mark that counts.
"""


def github(config: str | None, word_list: str | None, action: str | None, image: str | None) -> dict[str, str | bytes]:
    action = action or PLACEHOLDER
    parts = re.fullmatch(r"([\w-]+/[\w.-]+)@([\w./-]+)", action, re.ASCII)
    if not parts:
        raise UsageError(f"--action is `{action}`. Write it as OWNER/REPO@REF, such as my-course/pam@v1.")
    if image == "" and action != PLACEHOLDER and not re.fullmatch(r"v\d+(\.\d+\.\d+)?", parts[2]):
        raise UsageError(f"Images are published for versions, such as v1 or v1.0.0, and `{parts[2]}` is not one.")
    if image and not re.fullmatch(r"[\w./:@-]+", image, re.ASCII):
        raise UsageError(f"--image is `{image}`, which is not the name of an image.")
    assignment = load_assignment(config, word_list)
    course = {f"{_COURSE_FOLDER}/{name}": text for name, text in assignment.course_files().items()}
    named = {"config": f"{_COURSE_FOLDER}/{SETTINGS}", "word-list": f"{_COURSE_FOLDER}/{WORD_LIST}"}
    options = {option: name for option, name in named.items() if name in course}
    uses, inputs = action, options
    if image is not None:
        uses = "docker://" + (image.removeprefix("docker://") or f"ghcr.io/{parts[1].lower()}:{parts[2]}")
        inputs = options | {"token": "${{ github.token }}"}  # action.yml, which has this default, is not read.
    step = f"      - uses: {uses}\n        with:\n" + "".join(
        f"          {key}: {value}\n" for key, value in inputs.items()
    )
    handouts = assignment.handouts()
    handouts["README.md"] += _CHECKING.format(action=action, options=" ".join(f"--{k} {v}" for k, v in options.items()))
    return {**handouts, **course, ".github/workflows/classroom.yml": _WORKFLOW + step}


def classroom50(config: str | None, word_list: str | None) -> dict[str, str | bytes]:
    course = load_assignment(config, word_list).course_files()
    own = (path for path in sorted(_PACKAGE.rglob("*")) if path.is_file() and "__pycache__" not in path.parts)
    package = {f"pam/{path.relative_to(_PACKAGE)}": path.read_bytes() for path in own}
    package |= {f"pam/{name}": files.shipped(name).read_bytes() for name in (WORD_LIST, "requirements.txt")}
    return {"autograder.py": package["pam/platforms/classroom50_autograder.py"], **course, **package}


def write(folder: Path, content: dict[str, str | bytes], *, force: bool) -> None:
    """All or nothing: a clash is found before anything is written."""
    clashes = [name for name in content if os.path.lexists(folder / name)]
    if clashes and not force:
        more = f" and {len(clashes) - 3} more" if len(clashes) > 3 else ""
        raise UsageError(
            f"{folder} already has {', '.join(clashes[:3])}{more}. Nothing was written: --force overwrites."
        )
    for name, data in content.items():
        files.replace(folder / name, data)
