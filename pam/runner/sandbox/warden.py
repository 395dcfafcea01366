"""A small trusted process that starts the launcher confined, and outlives it to clean up.

It runs by itself, without site-packages. Its standard input is a lifeline: when that closes, however the
grader ended, it kills and reaps all that the student's program started and removes the scratch folder.
The grader sends the folder's name, then the plan, then perhaps `KILL`, and after that perhaps `LEAVE`.
"""

from __future__ import annotations

import _signal as signal  # type: ignore[import-not-found]
import ctypes
import errno
import marshal
import os
import resource
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

KILL = "kill"
LEAVE = "leave"

_PR_SET_KEEPCAPS = 8
_PR_SET_SECCOMP = 22
_PR_SET_CHILD_SUBREAPER = 36
_PR_SET_NO_NEW_PRIVS = 38
_PR_CAP_AMBIENT = 47
_PR_CAP_AMBIENT_RAISE = 2
_SECCOMP_MODE_FILTER = 2
_CAP_DAC_OVERRIDE = 1
_CAP_DAC_READ_SEARCH = 2
_LANDLOCK_RESTRICT_SELF = 446
_libc = ctypes.CDLL(None, use_errno=True)


def empty(folder: str) -> None:
    """Delete what a folder holds, however deep or unreadable, following no link."""
    lifted = 0
    while entries := list(os.scandir(folder)):
        for entry in entries:
            if not entry.is_dir(follow_symlinks=False):
                os.unlink(entry.path)
                continue
            os.chmod(entry.path, 0o700)
            for inner in list(os.scandir(entry.path)):
                if inner.is_dir(follow_symlinks=False):
                    while os.path.lexists(target := f"{folder}/{lifted}"):
                        lifted += 1
                    os.chmod(inner.path, 0o700)
                    os.rename(inner.path, target)
                else:
                    os.unlink(inner.path)
            os.rmdir(entry.path)


def remove(folder: str) -> None:
    """Delete a folder, if it is there. Another warden may be deleting it too, or the grader still writing to it."""
    while os.path.lexists(folder):
        try:
            empty(folder)
            os.rmdir(folder)
        except OSError as error:
            if error.errno not in (errno.ENOENT, errno.ENOTEMPTY):
                raise


def _prctl(option: int, *arguments: int) -> bool:
    values = [ctypes.c_ulong(value) for value in (*arguments, 0, 0, 0, 0)[:4]]
    return sys.platform == "linux" and bool(_libc.prctl(option, *values) == 0)


def _keep_only(capabilities: int) -> bool:
    header = (ctypes.c_uint32 * 2)(0x20080522, 0)
    sets = (ctypes.c_uint32 * 6)(capabilities, capabilities, capabilities)
    return sys.platform == "linux" and bool(_libc.capset(header, sets) == 0)


def _drop_privileges(user: int | None, must_read: bool) -> None:
    if user is not None:
        _prctl(_PR_SET_KEEPCAPS, 1)
        os.setgroups([])
        os.setgid(user)
        os.setuid(user)
    # An interpreter in root's home is closed to the new user. One capability opens it; Landlock still bounds it.
    if user is not None and must_read:
        for capability in (_CAP_DAC_READ_SEARCH, _CAP_DAC_OVERRIDE):
            if _keep_only(1 << capability):
                _prctl(_PR_CAP_AMBIENT, _PR_CAP_AMBIENT_RAISE, capability)
                return
    _keep_only(0)


def _filter_system_calls(program: bytes) -> bool:
    # Not a ctypes.Structure: making one can import a module, and Landlock is already in force.
    instructions = ctypes.create_string_buffer(program)
    described = (ctypes.c_uint64 * 2)(len(program) // 8, ctypes.addressof(instructions))
    return _prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, ctypes.addressof(described))


def _become_launcher(plan: dict[str, Any]) -> None:
    import fcntl
    import termios

    os.setsid()
    signal.pthread_sigmask(signal.SIG_SETMASK, ())
    terminal = os.open(plan["terminal"], os.O_RDWR)
    fcntl.ioctl(terminal, termios.TIOCSCTTY, 0)
    for fd in (0, 1, 2):
        os.dup2(terminal, fd)
    os.chdir("/")
    for name, wanted in plan["rlimits"].items():
        hard = resource.getrlimit(getattr(resource, name))[1]
        value = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(getattr(resource, name), (value, value))
    _prctl(_PR_SET_CHILD_SUBREAPER, 1)
    _drop_privileges(plan["user"], plan["must_read"])
    layers = {"rlimits": True, "user": plan["user"] is not None, "no-new-privileges": _prctl(_PR_SET_NO_NEW_PRIVS, 1)}
    if plan["ruleset"] is not None:
        layers["landlock"] = _libc.syscall(_LANDLOCK_RESTRICT_SELF, plan["ruleset"], 0) == 0
        os.close(plan["ruleset"])
    layers["seccomp"] = bool(plan["filter"]) and _filter_system_calls(plan["filter"])
    active = " ".join(name for name, on in layers.items() if on)
    os.write(plan["answers"], f"launcher {os.getpid()} {active}\n".encode())
    os.execve(plan["command"][0], plan["command"], plan["environment"])


def _children() -> list[int]:
    found = []
    for name in filter(str.isdigit, os.listdir("/proc") if sys.platform == "linux" else ()):
        try:
            with open(f"/proc/{name}/stat", "rb") as file:
                if int(file.read().rpartition(b")")[2].split()[1]) == os.getpid():
                    found.append(int(name))
        except (OSError, IndexError):
            pass
    return found


def _kill_all(launcher: int) -> int:
    """Kill and reap every descendant. Returns how many there were."""
    reaped = 0
    targets = [-launcher, launcher]
    while True:
        for target in targets:
            try:
                os.kill(target, signal.SIGKILL)
            except OSError:
                pass
        try:
            os.wait()
            reaped += 1
            while os.waitpid(-1, os.WNOHANG)[0]:
                reaped += 1
        except ChildProcessError:
            return reaped
        targets = _children()  # Without seccomp, a process can leave the launcher's group.


def _receive() -> Any:
    """The grader's next message, or None once it has gone."""
    try:
        return marshal.load(sys.stdin.buffer)
    except EOFError:
        return None


def _start_launcher(plan: dict[str, Any]) -> int:
    _prctl(_PR_SET_CHILD_SUBREAPER, 1)
    launcher = os.fork()
    if launcher == 0:
        try:
            _become_launcher(plan)
        except BaseException as error:
            os.write(plan["answers"], f"failed {error!r}\n".encode())
        finally:
            os._exit(1)
    os.close(plan["answers"])
    os.close(plan["orders"])
    return launcher


def _serve() -> bool:
    """Follow the grader's messages. Returns whether another warden has taken the folder over."""
    plan = _receive()
    if plan is None:
        return False
    launcher = _start_launcher(plan)
    message = _receive()
    reaped = _kill_all(launcher)
    if message != KILL:
        return False
    try:
        os.write(1, bytes([min(reaped, 255)]))
    except BrokenPipeError:
        return False
    return bool(_receive() == LEAVE)


def main() -> None:
    folder = _receive()
    is_relieved = False
    try:
        is_relieved = _serve()
    finally:
        if folder and not is_relieved:
            remove(folder)
    os._exit(0)
