"""The system call filter: it closes what Landlock and file permissions leave open."""

import errno
import functools
import os
import struct
from collections.abc import Iterable
from typing import NamedTuple

_AUDIT_ARCHITECTURES = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}
_LAST_KNOWN_CALL = 451


class _Call(NamedTuple):
    """A system call's number on each kind of machine."""

    x86_64: int
    aarch64: int | None


_REFUSED = {
    "socket": _Call(41, 198),
    "connect": _Call(42, 203),
    "bind": _Call(49, 200),
    "sendmsg": _Call(46, 211),
    "sendmmsg": _Call(307, 269),
    "io_uring_setup": _Call(425, 425),
    "ptrace": _Call(101, 117),
    "process_vm_readv": _Call(310, 270),
    "process_vm_writev": _Call(311, 271),
    "pidfd_getfd": _Call(438, 438),
    "pidfd_send_signal": _Call(424, 424),
    "process_madvise": _Call(440, 440),
    "migrate_pages": _Call(256, 238),
    "move_pages": _Call(279, 239),
    "unshare": _Call(272, 97),
    "setns": _Call(308, 268),
    "mount": _Call(165, 40),
    "open_by_handle_at": _Call(304, 265),
    "truncate": _Call(76, 45),
    "keyctl": _Call(250, 219),
    "add_key": _Call(248, 217),
    "request_key": _Call(249, 218),
    "bpf": _Call(321, 280),
    "perf_event_open": _Call(298, 241),
    "userfaultfd": _Call(323, 282),
    "setpriority": _Call(141, 140),
    "ioprio_set": _Call(251, 30),
    "sched_setaffinity": _Call(203, 122),
    "sched_setscheduler": _Call(144, 119),
    "sched_setparam": _Call(142, 118),
    "sched_setattr": _Call(314, 274),
    "shmget": _Call(29, 194),
    "shmat": _Call(30, 196),
    "shmctl": _Call(31, 195),
    "msgget": _Call(68, 186),
    "msgsnd": _Call(69, 189),
    "msgrcv": _Call(70, 188),
    "msgctl": _Call(71, 187),
    "semget": _Call(64, 190),
    "semop": _Call(65, 193),
    "semctl": _Call(66, 191),
    "semtimedop": _Call(220, 192),
    "mq_open": _Call(240, 180),
    "mq_unlink": _Call(241, 181),
    "memfd_create": _Call(319, 279),
    "memfd_secret": _Call(447, 447),
    "fallocate": _Call(285, 47),
    "inotify_add_watch": _Call(254, 27),
    "fanotify_init": _Call(300, 262),
    "syslog": _Call(103, 116),
}
# These report success and do nothing, because honest code calls them: `shutil.copy` sets a mode, for one.
_IGNORED = {
    "setsid": _Call(112, 157),
    "setpgid": _Call(109, 154),
    "chmod": _Call(90, None),
    "fchmod": _Call(91, 52),
    "fchmodat": _Call(268, 53),
    "chown": _Call(92, None),
    "fchown": _Call(93, 55),
    "lchown": _Call(94, None),
    "fchownat": _Call(260, 54),
    "utime": _Call(132, None),
    "utimes": _Call(235, None),
    "futimesat": _Call(261, None),
    "utimensat": _Call(280, 88),
    "setxattr": _Call(188, 5),
    "lsetxattr": _Call(189, 6),
    "fsetxattr": _Call(190, 7),
    "removexattr": _Call(197, 14),
    "lremovexattr": _Call(198, 15),
    "fremovexattr": _Call(199, 16),
}
_SIGNALS = {
    "kill": _Call(62, 129),
    "tkill": _Call(200, 130),
    "tgkill": _Call(234, 131),
    "rt_sigqueueinfo": _Call(129, 138),
    "rt_tgsigqueueinfo": _Call(297, 240),
}
_ABSENT = {"clone3": _Call(435, 435), "openat2": _Call(437, 437)}  # Their flags cannot be inspected.
# These are judged by their arguments.
_PRLIMIT = _Call(302, 261)
_SENDTO = _Call(44, 206)
_FCNTL = _Call(72, 25)
_IOCTL = _Call(16, 29)
_CLONE = _Call(56, 220)
_OPEN = _Call(2, None)
_OPENAT = _Call(257, 56)
_BAD_FCNTLS = {"F_SETOWN": 8, "F_SETOWN_EX": 15, "F_SETLEASE": 1024}
_BAD_IOCTLS = {
    "TIOCSTI": 0x5412,
    "TIOCSETD": 0x5423,
    "TIOCEXCL": 0x540C,
    "FIOSETOWN": 0x8901,
    "SIOCSPGRP": 0x8902,
    "FS_IOC_SETFLAGS": 0x40086602,
    "FS_IOC_FSSETXATTR": 0x401C5820,
}
_NEW_NAMESPACE = 0x7E020000  # Every CLONE_NEW* flag.

# The instructions of classic BPF.
_LOAD = 0x20
_AND = 0x54
_IF_EQUAL = 0x15
_IF_ABOVE = 0x25
_IF_BITS = 0x45
_RETURN = 0x06
_INSTRUCTION = struct.Struct("HBBI")

# Offsets in the kernel's `struct seccomp_data`.
_NUMBER_AT = 0
_ARCHITECTURE_AT = 4
_ARGUMENTS_AT = 16


def _op(code: int, value: int, *, skip_if_true: int = 0, skip_if_false: int = 0) -> bytes:
    return _INSTRUCTION.pack(code, skip_if_true, skip_if_false, value)


def _return_errno(number: int) -> bytes:
    return _op(_RETURN, 0x00050000 | number)


_ALLOW = _op(_RETURN, 0x7FFF0000)
_REFUSE = _return_errno(errno.EPERM)
_PRETEND_ABSENT = _return_errno(errno.ENOSYS)
_PRETEND_DONE = _return_errno(0)
_REFUSE_UNLESS_ZERO = _op(_IF_EQUAL, 0, skip_if_true=1) + _REFUSE


def _load_argument(index: int, *, high_half: bool = False) -> bytes:
    offset = _ARGUMENTS_AT + 8 * index
    return _op(_LOAD, offset + 4 if high_half else offset)


def _refuse_if_among(values: Iterable[int]) -> bytes:
    return b"".join(_op(_IF_EQUAL, value, skip_if_false=1) + _REFUSE for value in values)


def _argument_checks() -> dict[_Call, bytes]:
    """For each call that is judged by its arguments, instructions that refuse it or fall through."""
    # Early Landlock lets a read-only open truncate a file.
    refuse_truncating = _op(_AND, os.O_TRUNC | 3) + _refuse_if_among([os.O_TRUNC, os.O_TRUNC | 3])
    return {
        _FCNTL: _load_argument(1) + _refuse_if_among(_BAD_FCNTLS.values()),
        _IOCTL: _load_argument(1) + _refuse_if_among(_BAD_IOCTLS.values()),
        _OPENAT: _load_argument(2) + refuse_truncating,
        _OPEN: _load_argument(1) + refuse_truncating,
        _PRLIMIT: _load_argument(0) + _REFUSE_UNLESS_ZERO,
        _SENDTO: _load_argument(4) + _REFUSE_UNLESS_ZERO + _load_argument(4, high_half=True) + _REFUSE_UNLESS_ZERO,
        _CLONE: _load_argument(0) + _op(_IF_BITS, _NEW_NAMESPACE, skip_if_false=1) + _REFUSE,
    }


@functools.cache
def program(*, refuse_signals: bool) -> bytes:
    """The filter for this machine, or nothing where there is no seccomp or the call numbers are not known."""
    system = os.uname()
    if system.sysname != "Linux" or system.machine not in _AUDIT_ARCHITECTURES:
        return b""
    rules = {call: check + _ALLOW for call, check in _argument_checks().items()}
    rules |= dict.fromkeys(_REFUSED.values(), _REFUSE)
    if refuse_signals:
        rules |= dict.fromkeys(_SIGNALS.values(), _REFUSE)
    rules |= dict.fromkeys(_ABSENT.values(), _PRETEND_ABSENT)
    rules |= dict.fromkeys(_IGNORED.values(), _PRETEND_DONE)

    code = _op(_LOAD, _ARCHITECTURE_AT)
    code += _op(_IF_EQUAL, _AUDIT_ARCHITECTURES[system.machine], skip_if_true=1) + _PRETEND_ABSENT
    code += _op(_LOAD, _NUMBER_AT)
    code += _op(_IF_ABOVE, _LAST_KNOWN_CALL, skip_if_false=1) + _PRETEND_ABSENT
    for call, rule in rules.items():
        number = getattr(call, system.machine)
        if number is not None:
            code += _op(_IF_EQUAL, number, skip_if_false=len(rule) // _INSTRUCTION.size) + rule
    return code + _ALLOW
