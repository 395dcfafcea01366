"""Grade a class in parallel, keep each result as it finishes, and write the class's files."""

import hashlib
import json
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tqdm import tqdm

from pam import files, results
from pam.course import students
from pam.course.students import Student
from pam.errors import GraderError, UsageError
from pam.grading import Grader, Work, warn_once
from pam.reports import page, sheets
from pam.results import Entry
from pam.runner.pool import cores
from pam.version import __version__

SCHEMA = "pam/batch/v1"


@dataclass
class Batch:
    """A class's results. Iterating reads them from disk one at a time, so memory does not grow with the class."""

    grader: Grader
    students: list[Student]
    out: Path
    passed_over: list[str]
    lanes: int | None = None
    reused: int = 0
    faults: int = 0
    problems: dict[int, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        package = Path(results.__file__).parent
        code = [hashlib.sha256(path.read_bytes()).digest() for path in sorted(package.rglob("*.py"))]
        grader = self.grader
        self._conditions = repr((code, grader.assignment.fingerprint(), grader.python, grader.seed)).encode()

    def _file(self, student: Student) -> Path:
        return self.out / "saved" / f"{hashlib.sha256(os.fsencode(student.name)).hexdigest()[:24]}.json"

    def _fingerprint(self, work: Work) -> str:
        digest = hashlib.sha256(self._conditions + ascii(work.located).encode())
        for name, data in (item for program in work.programs for item in sorted(program.files.items())):
            digest.update(ascii((name, len(data))).encode() + data)
        return digest.hexdigest()

    def _saved(self, student: Student) -> dict[str, Any]:
        try:
            return dict(json.loads(self._file(student).read_bytes()))
        except (OSError, ValueError, TypeError):
            return {}

    def mark(self, number: int) -> tuple[bool, tuple[str, ...]]:
        """Grade one student unless nothing has changed. Returns whether it was reused, and the confinement."""
        student = self.students[number]
        work = self.grader.prepare(student.path, student.foreign)
        fingerprint = self._fingerprint(work)
        if self._saved(student).get("fingerprint") == fingerprint:
            return True, ()
        result = self.grader.play(work, jobs=self.lanes)[0]
        saved = {"student": student.name, "fingerprint": fingerprint, "result": result.to_dict()}
        files.replace(self._file(student), json.dumps(saved))
        return False, result.confinement

    def __iter__(self) -> Iterator[Entry]:
        for number, student in enumerate(self.students):
            problem = student.problem or self.problems.get(number)
            result = None if problem else results.from_dict(self._saved(student)["result"])
            commit = students.commit(student.path)
            yield Entry(student=student.name, path=student.label, commit=commit, result=result, problem=problem)


_batch: Batch | None = None  # In a worker. None once it has been told to stop.


def _start_worker(batch: Batch) -> None:
    global _batch
    _batch = batch
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, _stop_worker)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _stop_worker(_number: int, _frame: object) -> None:
    global _batch
    _batch = None
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    raise SystemExit


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _mark(number: int) -> tuple[bool, tuple[str, ...]]:
    if _batch is None:
        os._exit(1)
    return _batch.mark(number)


def _mark_all(batch: Batch, numbers: list[int], workers: int, bar: "tqdm[Any]") -> list[int]:
    """Returns the students who were left when a worker died."""
    others = set(multiprocessing.active_children())
    left = set(numbers)
    # Forked, so that a script which calls `grade_many` needs no `__main__` guard.
    with ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _start_worker, (batch,)) as pool:
        try:
            futures = {pool.submit(_mark, number): number for number in numbers}
            for future in as_completed(futures):
                number = futures.pop(future)
                try:
                    reused, layers = future.result()
                    batch.reused += reused
                    warn_once(layers)
                except BrokenProcessPool:
                    continue
                except UsageError as error:
                    batch.problems[number] = str(error)
                except Exception as error:
                    cause = error if isinstance(error, GraderError) else repr(error)
                    batch.problems[number] = f"The grader failed, which is not the student's fault: {cause}"
                    batch.faults += 1
                left.remove(number)
                bar.update()
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            raise
    return sorted(left)


def run_batch(
    grader: Grader, paths: Sequence[Path], out: Path, *, jobs: int | None, delimiter: str = ",", progress: bool = False
) -> Batch:
    roll = students.find(paths, grader.assignment.clues, out)
    try:
        (out / "saved").mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UsageError(f"Cannot make the folder {out}: {error.strerror}.") from error
    numbers = [number for number, student in enumerate(roll.students) if not student.problem]
    workers = max(1, min(jobs or cores() + 1, len(numbers)))
    batch = Batch(grader, roll.students, out, roll.passed_over, lanes=1 if jobs or workers > cores() else 2)
    tqdm.monitor_interval = 0  # No thread may be running at the fork.
    with tqdm(total=len(numbers), unit=" submissions", file=sys.stderr, disable=None if progress else True) as bar:
        while numbers := _mark_all(batch, numbers, workers, bar):
            if _mark_all(batch, numbers[:1], 1, bar):  # Alone, to see whether this one is what kills a worker.
                batch.problems[numbers[0]] = "The grader's process died on this submission."
                batch.faults += 1
            numbers = numbers[1:]
    assignment = grader.assignment
    files.replace(out / "results.json", _results_json(batch))
    files.replace(out / "results.csv", sheets.results_csv(batch, assignment.rules, delimiter))
    files.replace(out / "report.html", page.render(assignment.title, batch, assignment.rules, roll.passed_over))
    return batch


def _results_json(batch: Batch) -> Iterator[str]:
    head = {
        "schema": SCHEMA,
        "pam": __version__,
        "assignment": batch.grader.assignment.title,
        "passed_over": batch.passed_over,
    }
    yield json.dumps(head)[:-1] + ', "submissions": [\n'
    for number, entry in enumerate(batch):
        yield ",\n" * bool(number) + json.dumps(entry.to_dict())
    yield "\n]}\n"
