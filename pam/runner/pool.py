"""Run a program many times, on all cores, with results that do not depend on how many there are."""

import contextlib
import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import Self, TypeVar

from pam.runner.interpreter import Interpreter
from pam.runner.lane import Lane
from pam.runner.run import Hangs, Run
from pam.runner.transcript import Program, Start
from pam.settings import Limits

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Runner:
    """Each of its threads has a lane of its own. Runs are started from inside `map`."""

    def __init__(self, program: Program, python: Interpreter, limits: Limits, jobs: int | None = None) -> None:
        self.program, self.limits = program, limits
        self._python = python
        # Two lanes more than cores fill the gaps while a game waits its turn. One process cannot referee more than 8.
        self._jobs = jobs or min(cores() + 2, 8)
        self._threads = ThreadPoolExecutor(self._jobs)
        self._local = threading.local()
        self._lanes: list[Lane] = []
        self._hangs: Hangs = set()
        self._cancelled = threading.Event()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._cancelled.set()
        self._threads.shutdown(cancel_futures=True)
        for lane in self._lanes:
            lane.close()

    @property
    def layers(self) -> tuple[str, ...]:
        """The layers of confinement that were active."""
        return next((lane.layers for lane in self._lanes if lane.layers), ())

    def _lane(self) -> Lane:
        if not hasattr(self._local, "lane"):
            self._local.lane = Lane(self.program, self._python, self.limits)
            self._lanes.append(self._local.lane)
        lane: Lane = self._local.lane
        return lane

    @contextlib.contextmanager
    def run(self, start: Start) -> Iterator[Run]:
        run = Run(self._lane(), start, self._hangs, self._cancelled)
        try:
            yield run
        finally:
            run.stop()

    def file_left(self, name: str) -> bytes | None:
        """A file beside the script, as this thread's last run left it."""
        path = os.path.join(os.path.dirname(self.program.script), name)
        return self._lane().scratch.read(path, self.limits.file_mb * 2**20)

    def map(self, function: Callable[[Item], Outcome], items: Iterable[Item]) -> Generator[Outcome, None, None]:
        """Outcomes in the order of the items. Closing the generator drops the work that has not begun."""
        rest = iter(items)
        ahead: deque[Future[Outcome]] = deque()
        try:
            while True:
                ahead.extend(self._threads.submit(function, item) for item in islice(rest, 4 * self._jobs - len(ahead)))
                if not ahead:
                    return
                yield ahead.popleft().result()
        finally:
            for future in ahead:
                future.cancel()
