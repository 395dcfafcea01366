"""The grader's end of a warden. Whenever and however this end closes, the warden cleans up."""

import contextlib
import marshal
import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from pam.runner.sandbox import warden

# The warden is imported, since a script would be compiled at every start.
_BOOT = f"import sys; sys.path.append({os.path.dirname(warden.__file__)!r}); import warden; warden.main()"


class Lifeline:
    def __init__(self, folder: Path, handed: Sequence[int], environment: Mapping[str, str]) -> None:
        """Start a warden that answers for `folder`, which need not exist yet. It inherits the `handed` descriptors."""
        # The warden inherits the mask, so these signals cannot end it even while it starts.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, ())
        try:
            signal.pthread_sigmask(signal.SIG_BLOCK, (signal.SIGINT, signal.SIGTERM, signal.SIGHUP))
            self._process = subprocess.Popen(
                [sys.executable, "-I", "-S", "-B", "-c", _BOOT],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                bufsize=0,
                pass_fds=handed,
                cwd="/",
                env=environment,
                start_new_session=True,
            )
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        self._send(str(folder))

    def launch(self, plan: Mapping[str, object]) -> None:
        self._send(dict(plan))

    def kill_launcher(self) -> int:
        """Kill the launcher and all that it started, and keep guarding the folder. Returns how many were killed."""
        assert self._process.stdout
        self._send(warden.KILL)
        return int.from_bytes(self._process.stdout.read(1))

    def relieve(self) -> None:
        """End a warden that has killed its launcher, once another guards the folder."""
        self._send(warden.LEAVE)
        self.cut()
        self.wait()

    def cut(self) -> None:
        """Have the warden kill what is left and remove the folder."""
        assert self._process.stdin
        self._process.stdin.close()

    def wait(self) -> None:
        assert self._process.stdout
        self._process.stdout.close()
        self._process.wait()

    def _send(self, message: str | dict[str, object]) -> None:
        assert self._process.stdin
        data = marshal.dumps(message)
        with contextlib.suppress(BrokenPipeError):  # The lane then sees that no launcher answers.
            while data:
                data = data[self._process.stdin.write(data) :]
