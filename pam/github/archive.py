"""Unpack a repository's tar archive, which a student controls, without leaving the target folder."""

import contextlib
import errno
import os
import shutil
import stat
import tarfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO

from pam.submission.folder import TooLarge

MAX_BYTES = 2**30
MAX_MEMBERS = 200_000
_MOST_FOLDERS_DEEP = 100


@contextlib.contextmanager
def _unless_the_name_is_unusable() -> Iterator[None]:
    """A name that is fine on the student's machine may be too long here. That costs only that file."""
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.EEXIST, errno.ENOTDIR, errno.EISDIR, errno.ENAMETOOLONG):
            raise


def unpack(archive: IO[bytes], target: Path) -> None:
    """Fill an empty folder, dropping the archive's top folder."""
    target = target.resolve()
    size, links = 0, []
    with tarfile.open(fileobj=archive, mode="r:gz") as tar:
        for count, member in enumerate(tar):
            size += member.size
            if count >= MAX_MEMBERS or size > MAX_BYTES:
                raise TooLarge(
                    f"Your repository is past the limit of {MAX_BYTES // 2**20} MB or {MAX_MEMBERS:,} files."
                )
            path = _destination(member, target)
            if path is None:
                continue
            if member.issym():
                links.append((path, member.linkname))  # Made last, so that nothing is written through one.
            elif member.isfile() and (source := tar.extractfile(member)):
                _write(source, path, is_executable=bool(member.mode & stat.S_IXUSR))
        _read_to_the_end(tar, most_bytes=2 * MAX_BYTES - size)
    _link(links, target)


def _destination(member: tarfile.TarInfo, target: Path) -> Path | None:
    """Where a member belongs, or None if its name is not safe."""
    name = PurePosixPath(member.name)
    parts = name.parts[1:]
    if name.is_absolute() or not 0 < len(parts) < _MOST_FOLDERS_DEEP or {"..", ".git"} & set(name.parts):
        return None
    return target.joinpath(*parts)


def _write(source: IO[bytes], path: Path, *, is_executable: bool) -> None:
    with _unless_the_name_is_unusable():
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            shutil.copyfileobj(source, file)
        path.chmod(0o755 if is_executable else 0o644)


def _read_to_the_end(tar: tarfile.TarFile, most_bytes: int) -> None:
    """A cut-off download can end on a boundary between members. Only the checksum at the very end tells."""
    while most_bytes >= 0 and tar.fileobj and tar.fileobj.read(2**16):
        most_bytes -= 2**16


def _link(links: list[tuple[Path, str]], target: Path) -> None:
    """Make the links, and then remove those that lead outside the target, alone or through each other."""
    made = []
    for path, destination in links:
        if Path(os.path.realpath(path.parent)) == path.parent and not os.path.isabs(destination):
            with contextlib.suppress(OSError, ValueError):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.symlink_to(destination)
                made.append(path)
    for path in [path for path in made if not Path(os.path.realpath(path)).is_relative_to(target)]:
        path.unlink()
