"""Measure a program that is slow to answer. Only its own CPU time and blocked time count, never a busy machine's."""

import time

from pam.runner.lane import Lane
from pam.runner.transcript import EndKind

_WALL_FACTOR = 60  # The last resort: this many times the limit by the clock on the wall.


class Watchdog:
    """Watches one turn."""

    def __init__(self, lane: Lane) -> None:
        self.busy = self.idle = 0.0
        self.asleep = False
        self._lane = lane
        self._began = self._looked = time.monotonic()
        self._cpu: dict[int, float] | None = None

    def look(self) -> EndKind | None:
        """Bring `busy` and `idle` up to date, and name any other limit that is broken."""
        import psutil

        limits, cpu, memory, running = self._lane.limits, {}, 0, False
        try:
            launcher = psutil.Process(self._lane.launcher)
            family = [launcher, *launcher.children(recursive=True)]
        except psutil.Error:
            family = []
        if len(family) - 1 > limits.processes:
            return "processes"
        for process in family:
            try:
                with process.oneshot():
                    cpu[process.pid] = sum(process.cpu_times()[: 2 if process is launcher else 4])
                    running |= process.status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
                    memory += process.memory_info().rss * (-1 if process is launcher else 1)
            except psutil.Error:
                continue
        before, now = cpu if self._cpu is None else self._cpu, time.monotonic()
        used = sum(max(0.0, seconds - before.get(pid, 0.0)) for pid, seconds in cpu.items())
        self.busy += used
        self.asleep = not running and not used
        if self.asleep:
            self.idle += min(now - self._looked, 0.1)
        self._cpu, self._looked = cpu, now
        if memory > 2 * limits.memory_mb * 2**20:
            return "memory"
        # The limit itself is checked when the run ends, where timing cannot decide it.
        if self._lane.scratch.has_outgrown(limits.file_mb, slack=2):
            return "files"
        return "busy" if now - self._began > _WALL_FACTOR * limits.seconds else None
