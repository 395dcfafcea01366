"""The system call filter: it closes what Landlock and file permissions leave open."""

import errno
import os
import struct

_ARCHITECTURES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}
_LAST_KNOWN_CALL = 451

# Each call's number on x86_64 and on aarch64.
_Numbers = tuple[int, int | None]
_REFUSED: dict[str, _Numbers] = {
    "socket": (41, 198), "connect": (42, 203), "bind": (49, 200), "sendmsg": (46, 211), "sendmmsg": (307, 269),
    "io_uring_setup": (425, 425), "ptrace": (101, 117), "process_vm_readv": (310, 270),
    "process_vm_writev": (311, 271), "pidfd_getfd": (438, 438), "pidfd_send_signal": (424, 424),
    "process_madvise": (440, 440), "migrate_pages": (256, 238), "move_pages": (279, 239), "unshare": (272, 97),
    "setns": (308, 268), "mount": (165, 40), "open_by_handle_at": (304, 265), "truncate": (76, 45),
    "keyctl": (250, 219), "add_key": (248, 217), "request_key": (249, 218), "bpf": (321, 280),
    "perf_event_open": (298, 241), "userfaultfd": (323, 282), "setpriority": (141, 140), "ioprio_set": (251, 30),
    "sched_setaffinity": (203, 122), "sched_setscheduler": (144, 119), "sched_setparam": (142, 118),
    "sched_setattr": (314, 274), "shmget": (29, 194), "shmat": (30, 196), "shmctl": (31, 195), "msgget": (68, 186),
    "msgsnd": (69, 189), "msgrcv": (70, 188), "msgctl": (71, 187), "semget": (64, 190), "semop": (65, 193),
    "semctl": (66, 191), "semtimedop": (220, 192), "mq_open": (240, 180), "mq_unlink": (241, 181),
    "memfd_create": (319, 279), "memfd_secret": (447, 447), "fallocate": (285, 47), "inotify_add_watch": (254, 27),
    "fanotify_init": (300, 262), "syslog": (103, 116),
}  # fmt: skip
# These report success and do nothing, because honest code calls them: `shutil.copy` sets a mode, for one.
_IGNORED: dict[str, _Numbers] = {
    "setsid": (112, 157), "setpgid": (109, 154), "chmod": (90, None), "fchmod": (91, 52), "fchmodat": (268, 53),
    "chown": (92, None), "fchown": (93, 55), "lchown": (94, None), "fchownat": (260, 54), "utime": (132, None),
    "utimes": (235, None), "futimesat": (261, None), "utimensat": (280, 88), "setxattr": (188, 5),
    "lsetxattr": (189, 6), "fsetxattr": (190, 7), "removexattr": (197, 14), "lremovexattr": (198, 15),
    "fremovexattr": (199, 16),
}  # fmt: skip
_SIGNALS: dict[str, _Numbers] = {
    "kill": (62, 129), "tkill": (200, 130), "tgkill": (234, 131), "rt_sigqueueinfo": (129, 138),
    "rt_tgsigqueueinfo": (297, 240),
}  # fmt: skip
_ABSENT: dict[str, _Numbers] = {"clone3": (435, 435), "openat2": (437, 437)}  # Their flags cannot be inspected.
_PRLIMIT, _SENDTO, _FCNTL, _IOCTL, _CLONE = (302, 261), (44, 206), (72, 25), (16, 29), (56, 220)
_OPEN, _OPENAT = (2, None), (257, 56)
_SET_OWNER = (8, 15, 1024)  # F_SETOWN, F_SETOWN_EX, F_SETLEASE
# TIOCSTI, TIOCSETD, TIOCEXCL, FIOSETOWN, SIOCSPGRP, FS_IOC_SETFLAGS, FS_IOC_FSSETXATTR
_BAD_IOCTLS = (0x5412, 0x5423, 0x540C, 0x8901, 0x8902, 0x40086602, 0x401C5820)
_NEW_NAMESPACE = 0x7E020000

_LOAD, _AND, _IF_EQUAL, _IF_ABOVE, _IF_BITS, _RETURN = 0x20, 0x54, 0x15, 0x25, 0x45, 0x06
_ALLOW, _ERROR = 0x7FFF0000, 0x00050000


def _op(code: int, value: int, skip_if_true: int = 0, skip_if_false: int = 0) -> bytes:
    return struct.pack("HBBI", code, skip_if_true, skip_if_false, value)


def program(*, refuse_signals: bool) -> bytes:
    """The filter for this machine, or nothing where there is no seccomp or the call numbers are not known."""
    system = os.uname()
    if system.sysname != "Linux" or system.machine not in _ARCHITECTURES:
        return b""
    column, architecture = _ARCHITECTURES[system.machine]
    allow, refuse, absent = (_op(_RETURN, value) for value in (_ALLOW, _ERROR | errno.EPERM, _ERROR | errno.ENOSYS))

    def on(numbers: _Numbers, *body: bytes) -> bytes:
        number, code = numbers[column], b"".join(body)
        return b"" if number is None else _op(_IF_EQUAL, number, 0, len(code) // 8) + code

    def argument(index: int, high_half: bool = False) -> bytes:
        return _op(_LOAD, 16 + 8 * index + 4 * high_half)

    def refuse_if(*values: int) -> bytes:
        return b"".join(_op(_IF_EQUAL, value, 0, 1) + refuse for value in values)

    refuse_unless_zero = _op(_IF_EQUAL, 0, 1) + refuse
    # Early Landlock lets a read-only open truncate a file.
    refuse_truncating = _op(_AND, os.O_TRUNC | 3) + refuse_if(os.O_TRUNC, os.O_TRUNC | 3)
    return b"".join([
        _op(_LOAD, 4), _op(_IF_EQUAL, architecture, 1), absent,
        _op(_LOAD, 0), _op(_IF_ABOVE, _LAST_KNOWN_CALL, 0, 1), absent,
        on(_FCNTL, argument(1), refuse_if(*_SET_OWNER), allow),
        on(_IOCTL, argument(1), refuse_if(*_BAD_IOCTLS), allow),
        on(_OPENAT, argument(2), refuse_truncating, allow),
        on(_OPEN, argument(1), refuse_truncating, allow),
        on(_PRLIMIT, argument(0), refuse_unless_zero, allow),
        on(_SENDTO, argument(4), refuse_unless_zero, argument(4, high_half=True), refuse_unless_zero, allow),
        on(_CLONE, argument(0), _op(_IF_BITS, _NEW_NAMESPACE, 0, 1), refuse, allow),
        *(on(numbers, refuse) for numbers in _REFUSED.values()),
        *(on(numbers, refuse) for numbers in _SIGNALS.values() if refuse_signals),
        *(on(numbers, absent) for numbers in _ABSENT.values()),
        *(on(numbers, _op(_RETURN, _ERROR)) for numbers in _IGNORED.values()),
        allow,
    ])  # fmt: skip
