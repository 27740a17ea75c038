"""A range in a file: range text, or a table with a hand and its weight in each row.

A table is turned into range text line for line, so that errors have the file's line numbers.
"""

import re

from handscore.errors import InputError
from handscore.ranges.standard.scanning import MAX_TEXT, NUMBER
from handscore.text.cells import split_line
from handscore.text.comments import is_blank, without_comment
from handscore.text.lines import read_lines
from handscore.text.separators import GAP, header_separator
from handscore.text.source import Source, file_place
from handscore.wording import quote

MAX_ROW = 10_000  # Characters. A round number, far past any real row: a longer line is no row.

_HANDS_COLUMN = re.compile(r"hands?|combos?|range|class|cards", re.IGNORECASE)
_WEIGHTS_COLUMN = re.compile(r"weights?|freq|frequency", re.IGNORECASE)
_DECIMAL_COMMA = r"[01],[0-9]+(?:[eE][-+]?[0-9]+)?"
_WEIGHT = re.compile(rf"(?:{_DECIMAL_COMMA}|{NUMBER}) ?%?")
_HAND_AND_WEIGHT = re.compile(
    rf"""{GAP}*+(?P<hand>[^\s,;|"':]++){GAP}++(?P<weight>{_WEIGHT.pattern}){GAP}*+"""
)
_POCKET_PAIR = re.compile(r"([2-9])\1")
_COULD_BE_A_TERM = re.compile(r"[2-9]{2}|.*%")  # As "75" and "5%" are.
_SPACED_CARDS = re.compile(r"(?:(?:10|\w)[cdhs♣♦♥♠](?: |$))+", re.IGNORECASE)


def read_range_text(source: Source) -> str:
    """A file as range text. `-` is standard input."""
    lines = _lines(source)
    if not any(lines):
        return ""
    with file_place(source):
        return "".join(line + "\n" for line in _as_terms(lines))


def _lines(source: Source) -> list[str]:
    """The lines without comments. Blank lines stay as empty strings, to keep the numbering."""
    lines, length = [], 0
    for _, line in read_lines(source):
        length += len(line) + 1
        if length > MAX_TEXT:
            file = file_place(source)
            raise file.error(f"{file} has over {MAX_TEXT:,} characters, the limit for a range.")
        line = without_comment(line)
        lines.append("" if is_blank(line) else line)
    return lines


def _as_terms(lines: list[str]) -> list[str]:
    """The first line is a header if it names a column of hands."""
    first = next(index for index, line in enumerate(lines) if line)
    separator = header_separator(lines[first])
    names = _cells(lines[first], separator)
    hands_at = _find_column(names, _HANDS_COLUMN)
    weights_at = _find_column(names, _WEIGHTS_COLUMN)
    if hands_at is None:
        return _without_header(lines)
    rows = [""] * (first + 1) + lines[first + 1 :]
    if weights_at is None:
        if sum(1 for name in names if name) > 1:
            raise InputError(
                'The table has no column of weights. Call one "weight".', where={"line": first + 1}
            )
        return _without_header(rows)

    def term_of(line: str, number: int) -> str:
        cells = _cells(line, separator)
        if len(cells) <= max(hands_at, weights_at) or any(cells[len(names) :]):
            raise _not_a_row(line, number)
        hands, weight = cells[hands_at], cells[weights_at]
        if not hands or not _WEIGHT.fullmatch(weight):
            raise _not_a_row(line, number)
        return _term(hands, weight)

    return [term_of(line, number) if line else "" for number, line in enumerate(rows, 1)]


def _cells(line: str, separator: str) -> list[str]:
    if len(line) > MAX_ROW:
        return []
    return [cell.strip() for cell in split_line(line, separator, cut_short=True)]


def _find_column(names: list[str], pattern: re.Pattern[str]) -> int | None:
    return next((index for index, name in enumerate(names) if pattern.fullmatch(name)), None)


def _without_header(lines: list[str]) -> list[str]:
    """Lines that end in numbers are a table, unless they are valid terms: "AA,22", "AA,5%"."""
    rows = [_HAND_AND_WEIGHT.fullmatch(line) for line in lines]
    weights = [row["weight"] for row in rows if row and not _POCKET_PAIR.fullmatch(row["weight"])]
    if not weights or (len(weights) == 1 and _COULD_BE_A_TERM.fullmatch(weights[0])):
        return lines
    for number, (line, row) in enumerate(zip(lines, rows, strict=True), 1):
        if line and not row:
            raise _not_a_row(line, number)
    return [_term(row["hand"], row["weight"]) if row else "" for row in rows]


def _term(hands: str, weight: str) -> str:
    weight = weight.replace(",", ".").replace(" ", "")
    if _SPACED_CARDS.fullmatch(hands):
        hands = hands.replace(" ", "")
    is_several_terms = re.search(r"[\s,;]", hands)
    return f"{weight}({hands})" if is_several_terms else f"{hands}:{weight}"


def _not_a_row(line: str, number: int) -> InputError:
    return InputError(
        f"{quote(line)} (line {number}) does not fit a table of hands and weights. Give it a "
        "hand and a weight such as 0.5, or start it with # if it is a comment.",
        where={"line": number},
    )
