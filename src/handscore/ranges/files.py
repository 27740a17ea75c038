"""A range in a file: range text, or a table with a hand and its weight in each row.

A table is turned into range text line for line, so that errors have the file's line numbers.
"""

import csv
import re

from handscore.errors import InputError, within
from handscore.ranges.standard.scanning import MAX_TEXT, NUMBER
from handscore.text.lines import read_lines
from handscore.text.source import Source, name_of
from handscore.wording import quote

SEPARATORS = "\t;,| "
MAX_ROW = 10_000

_GAP = r"""[\s,;|"']"""
_BLANK = re.compile(rf"{_GAP}*+(?:sep=.{_GAP}*+)?")  # Excel may start a file with "sep=;".
_CARDS_APART = re.compile(r"(?:(?:10|\w)[cdhs♣♦♥♠](?: |$))+", re.IGNORECASE)
_COMMENT = re.compile(r"(?:#|//).*")
_HANDS = re.compile(r"hands?|combos?|range|class|cards", re.IGNORECASE)
_WEIGHTS = re.compile(r"weights?|freq|frequency", re.IGNORECASE)
_WEIGHT = rf"(?:[01],[0-9]+(?:[eE][-+]?[0-9]+)?|{NUMBER}) ?%?"
_ROW = re.compile(rf"""{_GAP}*+([^\s,;|"':]++){_GAP}++({_WEIGHT}){_GAP}*+""")


def read_range_text(source: Source) -> str:
    """A file as range text. `-` is standard input."""
    lines = _lines(source)
    with within(name_of(source), file=name_of(source)):
        return "\n".join([*_as_terms(lines), ""]) if any(lines) else ""


def _lines(source: Source) -> list[str]:
    """A line that says nothing is kept, but empty."""
    lines, length = [], 0
    for _, line in read_lines(source):
        if (length := length + len(line) + 1) > MAX_TEXT:
            raise InputError(
                f"{name_of(source)} has over {MAX_TEXT:,} characters, the limit for a range."
            )
        line = _COMMENT.sub("", line)
        lines.append("" if _BLANK.fullmatch(line) else line)
    return lines


def _as_terms(lines: list[str]) -> list[str]:
    first = next(place for place, line in enumerate(lines) if line)
    separator = next((mark for mark in SEPARATORS if mark in lines[first]), ",")
    names = _cells(lines[first], separator)
    hands = next((n for n, name in enumerate(names) if _HANDS.fullmatch(name)), None)
    weights = next((n for n, name in enumerate(names) if _WEIGHTS.fullmatch(name)), None)
    if hands is None:
        return _without_header(lines)
    rows = [""] * (first + 1) + lines[first + 1 :]
    if weights is None:
        if len(list(filter(None, names))) > 1:
            raise InputError('The table has no column of weights. Call one "weight".')
        return _without_header(rows)
    for place, line in enumerate(rows):
        if line:
            cells = _cells(line, separator)
            fits = len(cells) > max(hands, weights) and not any(cells[len(names) :])
            if not (fits and cells[hands] and re.fullmatch(_WEIGHT, cells[weights])):
                raise _not_a_row(line, place)
            rows[place] = _term(cells[hands], cells[weights])
    return rows


def _cells(line: str, separator: str) -> list[str]:
    if len(line) > MAX_ROW:
        return []
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def _without_header(lines: list[str]) -> list[str]:
    """Lines that end in numbers are a table, unless those read well as terms: "AA,22", "AA,5%"."""
    rows = [_ROW.fullmatch(line) for line in lines]
    numbers = [row[2] for row in rows if row and not re.fullmatch(r"([2-9])\1", row[2])]
    if len(numbers) < 2 and all(re.fullmatch(r"[2-9]{2}|.*%", number) for number in numbers):
        return lines
    for place, (line, row) in enumerate(zip(lines, rows, strict=True)):
        if line and not row:
            raise _not_a_row(line, place)
    return [_term(row[1], row[2]) if row else "" for row in rows]


def _term(hands: str, weight: str) -> str:
    weight = weight.replace(",", ".").replace(" ", "")
    if _CARDS_APART.fullmatch(hands):
        hands = hands.replace(" ", "")
    return f"{weight}({hands})" if re.search(r"[\s,;]", hands) else f"{hands}:{weight}"


def _not_a_row(line: str, place: int) -> InputError:
    return InputError(
        f"{quote(line)} (line {place + 1}) does not fit a table of hands and weights. Give it a "
        "hand and a weight such as 0.5, or start it with # if it is a comment.",
        where={"line": place + 1},
    )
