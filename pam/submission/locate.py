"""Find the script to grade in a repository, or say why there is none."""

import posixpath
import re
from dataclasses import dataclass
from itertools import accumulate

from pam.results import Finding
from pam.submission.clues import Clues
from pam.submission.folder import MAX_SCRIPT_BYTES, Submission, TooLarge, is_script

_MOST_READ, _MOST_BYTES_READ = 2000, 8 * 2**20
_MOST_JUDGED = 50_000  # characters of each module
_MOST_RIVALS = 3
_TEST = re.compile(r"(^|/)(tests?/|test_[^/]*$|[^/]*_tests?\.py$|tests?\.py$|conftest\.py$|setup\.py$)", re.IGNORECASE)
_TEST_CODE = re.compile(r"^(import|from) (unittest|pytest|pexpect)\b", re.MULTILINE)
_READS_INPUT = re.compile(r"input\s*\(|stdin")
_COMMENT = re.compile(r"^[ \t]*#.*", re.MULTILINE)
# Unindented code that does something, as opposed to only defining things.
_STARTS = re.compile(
    r"^(while |if __name__|try:|with |for |(?!print\b)[\w.]+\(|[^\s#].*\binput\(|\w+ = \w+\(\)\.)", re.M
)


@dataclass(frozen=True)
class Located:
    scripts: tuple[str, ...] = ()  # More than one if they are equally likely.
    problem: Finding | None = None


def likeness(text: str, clues: Clues) -> float:
    """How much source code looks like the assignment, from 0 to 1."""
    lower = text.lower()
    found = sum(weight for pattern, weight in clues.content.items() if re.search(pattern, lower))
    return found / max(sum(clues.content.values()), 1)


def reads_input(source: str) -> bool:
    return bool(_READS_INPUT.search(source))


def starts_itself(source: str) -> bool:
    return bool(_STARTS.search(source))


def is_program(source: str) -> bool:
    """Whether this is something to run, rather than to import."""
    return reads_input(source) and starts_itself(source)


def is_conventional(name: str, clues: Clues) -> bool:
    return bool(clues.convention and clues.convention.fullmatch(posixpath.basename(name)))


def locate(submission: Submission, clues: Clues, rule: str) -> Located:
    if submission.named_script:
        return Located((submission.named_script,))
    names = sorted(
        filter(is_script, submission.sizes), key=lambda name: (not is_conventional(name, clues), name.count("/"), name)
    )
    # Large files, which are data rather than coursework, are the first to go unread.
    by_size = sorted(names[:_MOST_READ], key=lambda name: (not is_conventional(name, clues), submission.sizes[name]))
    totals = accumulate(min(submission.sizes[name], MAX_SCRIPT_BYTES) for name in by_size)
    read = {name for name, total in zip(by_size, totals, strict=True) if total <= _MOST_BYTES_READ}
    names = [name for name in names if name in read]
    code = {name: _COMMENT.sub("", submission.source(name)) for name in names}
    written = [name for name in names if code[name].strip()]
    tests = {name for name in written if _TEST.search(name) or _TEST_CODE.search(code[name])}
    conventional = [name for name in written if is_conventional(name, clues) and not _TEST_CODE.search(code[name])]
    pool = conventional or [name for name in written if name not in tests] or written
    modules = {name: submission.modules(name) for name in pool}
    whole = {name: "\n".join(code.get(module, "")[:_MOST_JUDGED] for module in modules[name][:20]) for name in pool}

    imported = {module for name in pool for module in modules[name][1:]}

    def is_named(name: str) -> bool:
        return clues.name_hint.lower() in re.sub(r"[\W_]", "", posixpath.basename(name).lower())

    def merit(name: str) -> tuple[float, ...]:
        alike = likeness(whole[name], clues)
        plays = reads_input(whole[name]) and (alike >= 0.2 or is_named(name))
        return plays, plays and starts_itself(code[name]), round(alike + 0.1 * is_named(name), 6), name not in imported

    merits = {name: merit(name) for name in pool}
    best = max(merits.values(), default=(False, False, 0, False))
    if not best[0] and not conventional:
        if stray := _code_elsewhere(submission, clues, rule):
            return Located(problem=stray)
        if len(names) == 1 or any(is_conventional(name, clues) for name in names):
            return Located((names[0],))
        if not any(map(is_named, pool)) and best[2] < 0.2:
            return Located(problem=no_script(names, clues, rule))
    rivals: dict[str, str] = {}
    for name in pool:
        if merits[name] == best or (conventional and merits[name][:2] == best[:2]):
            rivals.setdefault(" ".join(code[name].split()), name)  # Copies of one script are no puzzle.
    nearest = min(name.count("/") for name in rivals.values())  # A draft in old/ is no rival to the file above it.
    return Located(tuple(name for name in rivals.values() if name.count("/") == nearest)[:_MOST_RIVALS])


def _wanted_name(clues: Clues) -> str:
    return f"named like {clues.file_name}" if clues.file_name else "whose name ends in .py"


def too_large(limit: TooLarge, rule: str) -> Finding:
    fix = "Remove what the game does not need, such as installed packages or data, and push again."
    return Finding(rule=rule, code="too-large", message=str(limit), fix=fix, near_miss=True)


def no_script(names: list[str], clues: Clues, rule: str) -> Finding:
    return Finding(
        rule=rule,
        code="no-script",
        message="There is no Python script for this assignment here.",
        near_miss=True,
        fix=f"Save your game in a file {_wanted_name(clues)}, then commit and push it.",
        expected=f"a file {_wanted_name(clues)}",
        actual=f"only other programs: {', '.join(names[:5])}" if names else "no file that ends in .py",
    )


def _code_elsewhere(submission: Submission, clues: Clues, rule: str) -> Finding | None:
    others = [name for name in submission.sizes if not is_script(name)]
    for name in sorted(others, key=lambda name: (name.count("/"), submission.sizes[name], name))[:100]:
        text = submission.source(name)
        if reads_input(text) and re.search(r"\b(while|def|for) [^\n]{1,200}:", text) and likeness(text, clues) >= 0.2:
            lower = posixpath.basename(name).lower()
            kind = "a notebook" if lower.endswith(".ipynb") else "a README" if lower.startswith("readme") else None
            wanted = _wanted_name(clues)
            return Finding(
                rule=rule,
                code="not-a-script",
                file=name,
                near_miss=True,
                message=f"Your code is in {name}, {kind or 'a file without .py in its name'}, so it was not run.",
                fix=f"{'Copy the code into a' if kind else 'Rename it, to make it a'} file {wanted}, then push again.",
                expected=f"a file {wanted}",
                actual=name,
            )
    return None


def advice(script: str, located: Located, clues: Clues, rule: str) -> list[Finding]:
    """Warnings about the script's name and its rivals."""
    findings = []
    if len(located.scripts) > 1:
        findings.append(
            Finding(
                rule=rule,
                code="several-scripts",
                level="warning",
                file=script,
                near_miss=True,
                message=f"{' and '.join(located.scripts)} are equally likely to be your game. The best, {script}, counts.",
                fix=f"Delete the others, or keep just one file {_wanted_name(clues)}.",
            )
        )
    if clues.convention and not is_conventional(script, clues):
        findings.append(
            Finding(
                rule=rule,
                code="file-name",
                level="warning",
                file=script,
                message="Your file's name is not the one that the assignment asks for.",
                fix=f"Rename it like {clues.file_name}.",
                expected=clues.file_name,
                actual=posixpath.basename(script),
            )
        )
    return findings
