"""Work out who the students are in the paths that an instructor gives."""

import logging
import os
import re
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from pam.errors import UsageError
from pam.submission import locate
from pam.submission.clues import Clues
from pam.submission.folder import Submission, TooLarge, imports, is_ignored, is_script

COMMIT_FILE = ".pam-commit"  # Left by `pam collect --download`.
_FURNITURE = re.compile(r"(readme|licen[cs]e)\b.*|.*\.(csv|ya?ml|json)|thumbs\.db", re.IGNORECASE)


@dataclass(frozen=True)
class Student:
    name: str
    path: Path
    label: str  # The path as reports show it.
    foreign: frozenset[str] = frozenset()  # Other students' work beside a lone script.
    problem: str | None = None


@dataclass
class Roll:
    students: list[Student] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)


def find(paths: Sequence[Path], clues: Clues, out: Path) -> Roll:
    roll = Roll()
    for path in paths:
        if not os.path.exists(path):
            raise UsageError(f"There is no file or folder {path}.")
    paths = list({path.resolve(): path for path in paths}.values())
    for path in paths:
        if path.is_dir() and _is_class(path, clues, alone=len(paths) == 1):
            entries = [entry for entry in _entries(path) if entry.resolve() != out.resolve()]
            _add(roll, entries, clues, short=len(paths) == 1)
            if len(paths) > 1:
                logging.getLogger("pam").warning("%r holds several games, so it is taken as a class.", str(path))
        elif path.is_dir() and path.resolve() != out.resolve():
            roll.students.append(Student(path.resolve().name, path, str(path)))
    folders: dict[Path, list[Path]] = {}
    for path in filter(Path.is_file, paths):
        folders.setdefault(path.parent, []).append(path)
    for files in folders.values():
        _add(roll, files, clues, short=False)
    if not roll.students:
        raise UsageError(f"There are no submissions in {', '.join(map(str, paths))}.")
    roll.students = _told_apart(roll.students)
    return roll


def _entries(folder: Path) -> list[Path]:
    try:
        entries = sorted(entry for entry in folder.iterdir() if entry.name[0] != "." or is_script(entry.name))
    except OSError as error:
        raise UsageError(f"Cannot read {folder}: {error.strerror}.") from error
    return [entry for entry in entries if not entry.is_dir() or _is_repository(entry) or not is_ignored(entry)]


def _is_repository(folder: Path) -> bool:
    return os.path.lexists(folder / ".git") or os.path.lexists(folder / COMMIT_FILE)


def _is_tooling(folder: Path) -> bool:
    """An earlier batch's output, or a virtual environment with no script of its own."""
    is_output = all(os.path.exists(folder / name) for name in ("saved", "results.json", "report.html"))
    return is_output or (os.path.exists(folder / "pyvenv.cfg") and not any(folder.glob("*.py")))


def _is_class(folder: Path, clues: Clues, *, alone: bool) -> bool:
    if not os.access(folder, os.R_OK | os.X_OK):
        return False
    entries = _entries(folder)
    if alone and not _is_repository(folder) or sum(map(_is_repository, entries)) > _is_repository(folder):
        return True
    # One student may keep a few versions, and an instructor may keep a whole class in git.
    return sum(_holds_game(entry, clues) for entry in entries[:50]) >= (5 if _is_repository(folder) else 2)


def _holds_game(path: Path, clues: Clues) -> bool:
    if path.is_symlink() or not (path.is_dir() or (is_script(path.name) and path.is_file())):
        return False
    try:
        submission = Submission(path)
        sources = [submission.source(script) for script in locate.locate(submission, clues, "").scripts]
    except TooLarge:
        return True
    return any(locate.is_program(source) and locate.likeness(source, clues) >= 0.2 for source in sources)


def _add(roll: Roll, entries: list[Path], clues: Clues, *, short: bool) -> None:
    """Sort the entries of one folder into students, what they share, and what cannot be marked."""
    imported: set[str] = set()
    named = set(clues.supplied)
    programs = set()
    for entry in entries:
        if is_script(entry.name) and entry.is_file() and not entry.is_symlink():
            source = Submission(entry).source(entry.name)
            imported |= {name.partition(".")[0] for name in imports(source)} - {entry.stem}
            named |= set(re.findall(r"""[\w .-]{1,80}\.txt(?=["'])""", source))
            programs |= {entry} if locate.is_program(source) else set()
    imported -= sys.stdlib_module_names  # A student's random.py must not reach the others.
    students = []
    for entry in entries:
        label = entry.name if short else str(entry)
        is_folder, is_code = entry.is_dir(), is_script(entry.name)
        if is_folder:
            is_shared = not _is_repository(entry) and (entry.name in imported or _is_tooling(entry))
        elif is_code:
            is_shared = entry.name[0] == "." or (entry.stem in imported and entry not in programs)
        else:
            is_shared = entry.name in named or bool(_FURNITURE.fullmatch(entry.name))
        if is_shared:
            roll.passed_over.append(label)
        elif entry.is_symlink():
            students.append(Student(entry.stem, entry, label, problem="It is a link. Put the work itself here."))
        elif is_folder or is_code:
            students.append(Student(entry.name if is_folder else entry.stem, entry, label))
        else:
            students.append(Student(entry.stem, entry, label, problem="It is not a Python script or a folder."))
    foreign = frozenset(student.path.name for student in students)
    roll.students += [student if student.path.is_dir() else replace(student, foreign=foreign) for student in students]


def _told_apart(students: list[Student]) -> list[Student]:
    """Where names clash, use the folder's name, and failing that the whole path."""
    students = list({os.path.abspath(student.path): student for student in students}.values())
    names = Counter(student.name for student in students)
    folders = Counter(student.path.absolute().parent.name for student in students)

    def name(student: Student) -> str:
        folder = student.path.absolute().parent.name
        if names[student.name] == 1:
            return student.name
        return folder if folders[folder] == 1 and folder not in names else student.label

    return sorted((replace(student, name=name(student)) for student in students), key=lambda student: student.name)


def commit(folder: Path) -> str | None:
    """The commit that is checked out. Git is not run, since a repository's own settings can make it run programs."""

    def read(name: str) -> str:
        path = folder / name
        return path.read_text(errors="replace") if os.path.isfile(path) and path.stat().st_size < 2**22 else ""

    try:
        head = (read(".git/HEAD") or read(COMMIT_FILE)).strip()
        if ref := re.fullmatch(r"ref: (refs/[^\s.]\S*)", head):
            packed = re.search(rf"^(\w+) {re.escape(ref[1])}$", read(".git/packed-refs"), re.MULTILINE)
            head = read(f".git/{ref[1]}").strip() or (packed[1] if packed else "")
    except (OSError, ValueError):
        return None
    return head if re.fullmatch("[0-9a-f]{40}|[0-9a-f]{64}", head) else None
