"""Turn the bytes that come from the terminal into turns. The tags among them are untrusted: none may raise."""

import re
from collections import Counter
from collections.abc import Collection

from pam.runner.launcher.wire import TAG_END, TAG_START, encode
from pam.runner.transcript import Draw, DrawKey, End, Opened, Place, Transcript, Turn

_TAG = re.compile(re.escape(TAG_START) + rb"([^\x1b]{0,8000})" + re.escape(TAG_END))
_LONGEST_TAG = 8020
_MOST_RECORDS = 1000
_MOST_WISHES = 100_000
_FLOOD_SAMPLE = 5000
_ESCAPE = r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[ -/]*[0-Z\\^-~])"
_CONTROL = re.compile(_ESCAPE + r"|[\x00-\x08\x0b-\x1f\x7f-\x9f\ufeff\u200b]")
_UNFINISHED = re.compile(rb"(?:\x1b(?:\[[0-?]*)?|\r)\Z")
_NEW_LINE = re.compile(r"\x1b\[[0-9;]*[HfJ]|\x1bc|\r\n?|\x0b|\x0c")
_BAD_BYTE = re.compile("[\udc80-\udcff]")
_ADDRESS = re.compile(r"(?<= at 0x)[0-9a-f]{6,16}(?=>)")
_BACKSPACED = re.compile(r"[^\n\x08]\x08")


def readable(raw: str) -> str:
    """Text without control codes. Clearing the screen or returning to the margin starts a new line."""
    if not _CONTROL.search(raw):
        return raw
    text = _CONTROL.sub(lambda code: "\x08" if code[0] == "\x08" else "", _NEW_LINE.sub("\n", raw))
    for _ in range(100):
        text, erased = _BACKSPACED.subn("", text)
        if not erased:
            break
    return text.replace("\x08", "")


class Screen:
    """Collects one run's output and tags into its transcript."""

    def __init__(self, files: Collection[str], folder: str) -> None:
        self.transcript = Transcript()
        self.waiting = False
        self.crash: End | None = None
        self.looping_at: Place | None = None
        self.stuck_at: Place | None = None
        self.end_tags = 0
        self.size = self.lines = 0  # Of the output in this turn.
        self._files, self._folder = files, folder
        self._held = b""
        self._chunks: list[tuple[Place | None, bytearray]] = [(None, bytearray())]
        self._asked_at: Place | None = None

    def feed(self, data: bytes) -> None:
        parts = _TAG.split(self._held + data)
        rest = parts[-1]
        # A tag may be cut by the end of a read.
        cut = rest.rfind(TAG_START, max(0, len(rest) - _LONGEST_TAG))
        if cut < 0:
            cut = rest.rfind(b"\x1b", max(0, len(rest) - len(TAG_START)))
            cut = cut if cut >= 0 and TAG_START.startswith(rest[cut:]) else len(rest)
        parts[-1], self._held = rest[:cut], rest[cut:]
        for index, part in enumerate(parts):
            if index % 2:
                try:
                    self._mark(*part.decode("utf-8", "replace").split("\t"))
                except (ValueError, OverflowError):
                    continue
            elif part:
                self._chunks[-1][1].extend(part)
                self.size += len(part)
                self.lines += part.count(b"\n")

    def _place(self, file: str, line: str) -> Place | None:
        if file not in self._files and int(line):  # A tag cannot hold every character that a name can.
            file = next((name for name in self._files if encode(name).decode() == file), "")
        return Place(file, int(line)) if file and 0 < int(line) < 10**7 else None

    def _mark(self, kind: str, file: str = "", line: str = "0", *fields: str) -> None:
        place, record = self._place(file, line), self.transcript
        if kind == "at":
            last = self._chunks[-1][1]
            unfinished = _UNFINISHED.search(last, max(0, len(last) - 30))
            self._chunks.append((place, bytearray(unfinished[0] if unfinished else b"")))
            del last[len(last) - len(self._chunks[-1][1]) :]
        elif kind == "wait":
            self.waiting, self._asked_at = True, place
            record.sleeps = int(fields[0]) if fields else 0
        elif kind == "end":
            self.end_tags += 1
        elif kind == "draw" and place and len(record.draws) < _MOST_RECORDS:
            nth, size, value, call = fields
            number = int(value) if int(size) else float(value)
            if 0 <= number < max(int(size), 1) + (int(size) == 2**63) and 0 <= int(size) <= 2**63:
                record.draws.append(
                    Draw(DrawKey(*place, int(nth)), int(size), number, readable(call), len(record.turns))
                )
        elif kind == "open" and len(record.opened) < _MOST_RECORDS:
            (name,) = fields
            record.opened.append(Opened(name, place))
        elif kind == "crash":
            error, message = fields
            self.crash = End("crash", place, readable(error), self._steady(readable(message)))
        elif kind == "seed":
            record.seeded_at = record.seeded_at or place
        elif kind == "granted" and place and len(record.granted) < _MOST_WISHES:
            nth, wish = fields
            record.granted[int(wish)] = DrawKey(*place, int(nth))
        elif kind == "misfit" and place and len(record.misfits) < _MOST_RECORDS:
            (nth,) = fields
            record.misfits.add(DrawKey(*place, int(nth)))
        elif kind == "loop":
            self.looping_at = place
        elif kind == "stuck":
            self.stuck_at = place

    def busiest_place(self) -> Place | None:
        """The line that printed most of the start of this turn's flood."""
        amounts: Counter[Place | None] = Counter()
        for place, data in self._chunks:
            amounts[place] += min(len(data), _FLOOD_SAMPLE - amounts.total())
            if amounts.total() == _FLOOD_SAMPLE:
                break
        return amounts.most_common(1)[0][0]

    def _steady(self, text: str) -> str:
        """Without the details that change from run to run."""
        text = text.replace(self._folder + "/", "").replace(self._folder, ".")
        return _ADDRESS.sub("...", text) if " at 0x" in text else text

    def close_turn(self, *, waits: bool, max_bytes: int | None = None) -> Turn:
        """End the current turn. A run that was cut off keeps only `max_bytes`, so its record is always the same."""
        raw, text, origins, bad_byte = [], "", [], None
        room = self.size if max_bytes is None else max_bytes
        for place, data in self._chunks:
            if not data or room <= 0:
                continue
            piece = self._steady(data[:room].decode("utf-8", "surrogateescape" if len(data) <= room else "ignore"))
            room -= len(data)
            plain = readable(piece)
            if bad := _BAD_BYTE.search(plain):
                bad_byte = len(text) + bad.start() if bad_byte is None else bad_byte
                piece, plain = _BAD_BYTE.sub("\ufffd", piece), _BAD_BYTE.sub("\ufffd", plain)
            raw.append(piece)
            origins.append((len(text), place))
            text += plain
        whole = "".join(raw)
        if "\x08" in whole:  # A backspace can erase what another line printed.
            text = readable(whole)
        turn = Turn(whole, text, tuple(origins), waits, self._asked_at, bad_byte)
        self.transcript.turns.append(turn)
        self._chunks = [(self._chunks[-1][0], bytearray())]
        self.waiting, self._asked_at, self.looping_at, self.size, self.lines = False, None, None, 0, 0
        return turn
