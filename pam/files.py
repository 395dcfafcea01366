"""Read text as people save it, and write files so that no reader sees half of one."""

import codecs
import functools
import logging
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from pam.errors import UsageError


def _encoding(data: bytes) -> str:
    head = data[:200]
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if head.count(0) > len(head) // 4:
        return "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    return "utf-8"


def _decode(data: bytes) -> tuple[str, dict[int, str]]:
    """The text, and by their numbers the lines whose encoding had to be guessed."""
    guessed = {}
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        # Line by line, since rows that were pasted together may differ in their encoding.
        lines = []
        for number, line in enumerate(data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True), 1):
            try:
                lines.append(line.decode())
            except UnicodeDecodeError:
                lines.append(line.decode("cp1252", "replace"))
                guessed[number] = lines[-1].strip()
        text = "".join(lines)
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n"), guessed


def decode(data: bytes) -> str:
    """Text with plain newlines from UTF-8, UTF-16, UTF-32 or Windows-1252, with or without a BOM."""
    return _decode(data)[0]


@functools.cache
def _warn_of_guess(path: Path, number: int, line: str) -> None:
    """Nothing in a file tells Windows-1252 from Mac Roman or Windows-1250, so a person must look."""
    logging.getLogger("pam").warning(
        "%s is not UTF-8, so it was read as Windows-1252: line %d as %r. If letters are wrong, save it as UTF-8.",
        path,
        number,
        line[:100],
    )


def read_text(path: Path, what: str, max_bytes: int) -> str:
    """The text of one of the instructor's files. `what` names it in errors."""
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise UsageError(f"Cannot read the {what} {path}: {error.strerror}.") from error
    if len(data) > max_bytes:
        raise UsageError(f"The {what} {path} is larger than the limit of {max_bytes // 2**20} MB.")
    text, guessed = _decode(data)
    if "\0" in text:
        raise UsageError(f"The {what} {path} is not a text file. Save it as plain text (or CSV) in UTF-8.")
    if guessed:
        _warn_of_guess(path, min(guessed), guessed[min(guessed)])
    return text


def shipped(name: str) -> Path:
    """A file that lies at the top of the repository and, once installed, inside the package."""
    package = Path(__file__).resolve().parent
    return package / name if (package / name).exists() else package.parent / name


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UsageError(f"Cannot make the folder {folder}: {error.strerror}.") from error


def replace(path: Path, content: str | bytes | Iterable[str]) -> None:
    """Write a whole file atomically."""
    parts = [content] if isinstance(content, str | bytes) else content
    draft = path.with_name(f".{path.name}.{os.urandom(6).hex()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as file:
                for part in parts:
                    file.write(part.encode("utf-8", "backslashreplace") if isinstance(part, str) else part)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise UsageError(f"Cannot write {path}: {error.strerror}.") from error


def write_all(folder: Path, content: Mapping[str, str | bytes], *, force: bool) -> None:
    """Write files by their relative names. Without `force`, a name that is taken stops it before it starts."""
    clashes = [name for name in content if os.path.lexists(folder / name)]
    if clashes and not force:
        more = f" and {len(clashes) - 3} more" if len(clashes) > 3 else ""
        raise UsageError(
            f"{folder} already has {', '.join(clashes[:3])}{more}. Nothing was written: --force overwrites."
        )
    for name, data in content.items():
        replace(folder / name, data)
