"""Read a CSV file as spreadsheets save it: any separator or encoding, with titles, empty rows and decimal commas."""

import csv
import io
import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NoReturn

from pam.errors import UsageError
from pam.reports.sheets import FORMULA_STARTS

_HEADER_WITHIN = 30  # rows
_BLANKS = ("", "-", "–", "—", "n/a", "na", "#n/a", "null", "none")


@dataclass(frozen=True)
class Record:
    path: Path
    line: int
    cells: Mapping[str, str]

    def text(self, *columns: str) -> str:
        """The first of these columns that is filled."""
        return next((self.cells[column] for column in columns if self.cells.get(column)), "")

    def refuse(self, column: str, problem: str) -> NoReturn:
        raise UsageError(f"{self.path}, line {self.line}: {column} is `{self.cells[column]}`, {problem}")

    def number(self, column: str) -> float | None:
        value = self.text(column)
        if value.lower() in _BLANKS:
            return None
        if re.fullmatch(r"[1-9]\d{0,2}[.,]000", value):
            self.refuse(column, "which may be thousands or a decimal. Write it without a separator.")
        if not re.fullmatch(r"\+?(\d+([.,]\d*)?|[.,]\d+)([eE]\+?\d\d?)?", value):
            self.refuse(column, "which is not a score. Write a plain number, or leave it empty.")
        return float(value.replace(",", "."))

    def identifier(self, *columns: str) -> str:
        for column in columns:
            if re.fullmatch(r"\d([.,]\d+)?[eE]\+\d+|\d+[.,]0+|\d{1,3}([,. ]\d{3})+", self.text(column)):
                self.refuse(column, "so a spreadsheet has turned this id into a number. Format the column as text.")
        return self.text(*columns)

    def flag(self, column: str) -> bool:
        value = self.text(column).lower()
        if value not in ("true", "yes", "y", "1", "false", "no", "n", "0", *_BLANKS):
            self.refuse(column, "which is neither yes nor no.")
        return value in ("true", "yes", "y", "1")


def _column(header: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", header).lower().replace("git_hub", "github")
    return re.sub(r"[\W_]+", "_", spaced).strip("_")


def _cell(raw: str) -> str:
    text = re.sub("[\u200b\ufeff]", "", raw).strip()
    if kept := re.fullmatch(r'="([^"]*)"|\'(\d+)', text):  # How spreadsheets keep leading zeros.
        return kept[1] or kept[2] or ""
    return text[1:] if text[:1] == "'" and text[1:].startswith(FORMULA_STARTS) else text


def read(path: Path, text: str, kinds: Mapping[str, tuple[set[str], ...]]) -> tuple[str, list[Record]]:
    """The first kind whose header the file has, and its rows. A header needs one column from each set."""
    found = []
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        try:
            for row in islice(reader, _HEADER_WITHIN):
                header = list(map(_column, row))
                if kind := next((k for k, needs in kinds.items() if all(need & set(header) for need in needs)), None):
                    found.append((len(header), kind, header, delimiter, reader.line_num))
                    break
        except csv.Error:
            continue
    if not found:
        first = next((line for line in text.split("\n") if line.strip()), "")
        raise UsageError(
            f"{path} has no header that PAM knows (it starts `{first[:100]}`). It should be batch results, a Classroom "
            "or Classroom 50 export, or a roster with a github_username column and a name, id or email."
        )
    _, kind, header, delimiter, start = max(found, key=lambda candidate: candidate[0])
    return kind, _records(path, text.split("\n")[start:], start, header, delimiter)


def _records(path: Path, lines: list[str], start: int, header: list[str], delimiter: str) -> list[Record]:
    reader = csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    records = []
    try:
        for row in reader:
            cells, line = list(map(_cell, row)), start + reader.line_num
            if not "".join(cells).strip("`") or list(map(_column, row)) == header:
                continue
            if any(cells[len(header) :]):
                raise UsageError(
                    f"{path}, line {line}: more cells than the header has. Quote cells that hold `{delimiter}`."
                )
            if any(cell.count("\n") and cell.count(delimiter) >= len(header) - 1 > 0 for cell in cells):
                raise UsageError(f"{path}, up to line {line}: a quote is opened and not closed.")
            records.append(Record(path, line, dict(reversed(list(zip(header, cells, strict=False))))))
    except csv.Error as error:
        raise UsageError(f"{path}, line {start + reader.line_num}: {error}. Check for a quote left open.") from error
    return records
