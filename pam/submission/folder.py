"""List a submission's files and choose which of them a program gets. No link leads outside the submission."""

import os
import posixpath
import re
import stat
from collections.abc import Collection, Iterator
from pathlib import Path

from pam.files import decode
from pam.runner.transcript import Program

MAX_ENTRIES = 20_000
MAX_SCRIPT_BYTES = 2**20
MAX_COPIED_BYTES = 32 * 2**20
_MOST_NEEDED, _MOST_OTHERS, _LARGEST_OTHER = 300, 40, 2**18
_LONGEST_NAME = 900  # bytes, so that it fits under the scratch folder too
_NOT_COURSEWORK = {"__pycache__", "node_modules", "site-packages", "__MACOSX"}
_ENVIRONMENT_PARTS = {"bin", "etc", "include", "lib", "lib64", "scripts", "share"}
_IMPORT = re.compile(r"(?:^|[;:])[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^)]{0,2000}\)|[\w., \t*]+)", re.M)


class TooLarge(Exception):
    """The submission is past a stated limit. The message is for the student."""


def is_script(name: str) -> bool:
    return name.lower().endswith((".py", ".pyw"))


def is_ignored(folder: Path) -> bool:
    """Hidden folders, caches and the parts of virtual environments hold no coursework."""
    if folder.name.startswith(".") or folder.name in _NOT_COURSEWORK or os.path.lexists(folder / "conda-meta"):
        return True
    # Only its parts, since `python -m venv .` makes the project's own folder one.
    return folder.name.lower() in _ENVIRONMENT_PARTS and os.path.lexists(folder.parent / "pyvenv.cfg")


def imports(source: str) -> list[str]:
    """Every module that the source may import, with leading dots kept."""
    names = []
    for package, items in _IMPORT.findall(source):
        words = [item.split()[0] for item in items.strip("()").split(",") if item.split() and "*" not in item]
        prefix = package if not package or package.endswith(".") else package + "."
        names += [package] * bool(package) + [prefix + word for word in words]
    return list(dict.fromkeys(names))


class Submission:
    """A folder, or one script and the files beside it. Names are relative, with forward slashes."""

    def __init__(self, path: Path, foreign: Collection[str] = ()) -> None:
        """`foreign` names files and folders beside a script that are other students' work."""
        self.named_script = None if path.is_dir() else path.name
        self.root = (path.parent if self.named_script else path).resolve()
        self._foreign = foreign
        self._sources: dict[str, str] = {}
        self.sizes = {} if self.named_script else dict(self._walk(""))

    def _walk(self, top: str, *, deep: bool = True) -> Iterator[tuple[str, int]]:
        folders, count = [top], 0
        while folders:
            folder = folders.pop()
            try:
                entries = list(os.scandir(self.root / folder))
            except OSError:
                continue
            for entry in sorted(entries, key=lambda entry: entry.name):
                count += 1
                if deep and count > MAX_ENTRIES:
                    raise TooLarge(f"Your repository has more than {MAX_ENTRIES:,} files.")
                name = posixpath.join(folder, entry.name)
                if len(os.fsencode(name)) > _LONGEST_NAME:
                    continue
                if entry.is_dir(follow_symlinks=False):
                    folders += [name] * (deep and not is_ignored(Path(entry.path)))
                elif not entry.name.startswith(".") and (size := self.size(name)) is not None:
                    yield name, size

    def size(self, name: str) -> int | None:
        """The size of a regular file of this submission, or None if there is no such file."""
        try:
            path = self.root / name
            real = Path(os.path.realpath(path)) if self.named_script or path.is_symlink() else path
            status = real.stat()
            inside = real.relative_to(self.root)
        except (OSError, ValueError):
            return None
        allowed = name == self.named_script or not any(top in self._foreign for top in inside.parts[:1])
        return status.st_size if stat.S_ISREG(status.st_mode) and allowed and ".git" not in inside.parts else None

    def read(self, name: str, most: int = MAX_COPIED_BYTES) -> bytes:
        try:
            with (self.root / name).open("rb") as file:
                return file.read(most)
        except OSError:
            return b""

    def source(self, name: str) -> str:
        if name not in self._sources:
            self._sources[name] = decode(self.read(name, MAX_SCRIPT_BYTES))
        return self._sources[name]

    def modules(self, script: str) -> list[str]:
        """The script, and the submission's own modules that it imports, directly or not."""
        home, found = posixpath.dirname(script), [script]
        added: list[str] = []  # Folders that the code may put on sys.path.
        for name in found:
            for line in re.findall(r"sys\.path\.(?:append|insert)(.{0,200})", self.source(name))[:5]:
                added += [posixpath.join(home, part) for part in re.findall(r"([\w-]+)/?[\"']", line)[:2]]
            del added[10:]
            for module in imports(self.source(name))[:200] if len(found) < _MOST_NEEDED else ():
                dots = len(module) - len(module.lstrip("."))
                here = posixpath.dirname(name)
                bases = (
                    [posixpath.join(here, *[".."] * (dots - 1))] if dots else dict.fromkeys([home, here, "", *added])
                )
                parts = module.strip(".").split(".")[:10]
                stems = [posixpath.join(base, *parts[:n]) for base in bases for n in range(1, len(parts) + 1)]
                for file in (posixpath.normpath(stem + end) for stem in stems for end in (".py", "/__init__.py")):
                    if file not in found and (self.size(file) is not None if self.named_script else file in self.sizes):
                        found.append(file)
        return found

    def program(self, script: str, supplied: Collection[str]) -> Program:
        """The script with what it imports or names and, in a repository, the nearest small files."""
        modules = self.modules(script)
        text = "\n".join(map(self.source, modules))
        if (self.size(script) or 0) > MAX_SCRIPT_BYTES:
            raise TooLarge(f"Your script is larger than {MAX_SCRIPT_BYTES // 2**20} MB.")
        sizes = self.sizes | {name: self.size(name) or 0 for name in modules}
        quoted = set(re.findall(r"""(?=["']([^"'\n\0]{1,200})["'])""", text))
        if self.named_script:
            sizes |= self._named_beside_script(quoted)
        words = {part for string in quoted for part in re.split(r"[/\\]", string)}
        home = posixpath.dirname(script)
        copies = {posixpath.join(home, name) for name in supplied}
        named = [name for name in sizes if posixpath.basename(name) in words or name in copies]
        small = [name for name, size in sizes.items() if size <= _LARGEST_OTHER]
        small.sort(
            key=lambda name: (not name.startswith(home), not words.intersection(name.split("/")), name.count("/"))
        )
        needed = list(dict.fromkeys([*modules, *named]))[:_MOST_NEEDED]
        if sum(sizes[name] for name in needed) > MAX_COPIED_BYTES:
            raise TooLarge(f"The files that your program uses are larger than {MAX_COPIED_BYTES // 2**20} MB in all.")
        files = {name: self.read(name) for name in dict.fromkeys([*needed, *small[:_MOST_OTHERS]])}
        libraries = (name for module in modules for name in imports(self.source(module)) if not name.startswith("."))
        return Program(script, files, tuple(dict.fromkeys(libraries))[:200])

    def _named_beside_script(self, strings: set[str]) -> dict[str, int]:
        """Data files that a lone script names. Its neighbours may be other students' scripts, so nothing else."""
        found: dict[str, int] = {}
        for string in sorted(strings)[:2000]:
            name = posixpath.normpath(string)
            if name.startswith((".", "/")):
                continue
            if (size := self.size(name)) is not None:
                found[name] = size
            elif os.path.isdir(self.root / name) and os.path.realpath(self.root / name) == str(self.root / name):
                inside = dict(self._walk(name, deep=False))
                found |= {} if any(map(is_script, inside)) else inside
        return {name: size for name, size in found.items() if not is_script(name)}
