"""A range in a file: range text, or a table with a hand and its weight on each line."""

import re

from handscore.cards import InputError
from handscore.cards.errors import within
from handscore.files.lines import read_lines
from handscore.files.source import Source, name_of
from handscore.odds.range import Range
from handscore.odds.ranges.scanning import MAX_TEXT
from handscore.poker.game import Game

_COMMENT = re.compile(r"(?:#|//).*")
_SEPARATOR_LINE = re.compile(r"sep=.")  # Excel's note of the separator.
_GAP = r"""[\s,;|"']"""
_HEADER = re.compile(
    rf"{_GAP}*(?:hand|combo|range|class)\w*(?:{_GAP}+(?P<weights>(?:weight|freq)\w*))?{_GAP}*",
    re.IGNORECASE,
)
_ROW = re.compile(
    rf"""{_GAP}*(?P<hands>[^\s,;|"':]+){_GAP}+(?P<weight>[0-9]*[.,]?[0-9]+(?:[eE]-?[0-9]+)?\ ?%?)"""
    rf"{_GAP}*"
)
_BLANK = re.compile(rf"{_GAP}*")
_CLASS = re.compile(r"[2-9]{2}")


def read_range(source: Source, game: Game) -> Range:
    """Errors name the file and the line. `-` is standard input."""
    lines = _lines(source)
    with within(name_of(source)):
        hands = Range("\n".join(_as_terms(lines)) + "\n", game=game)
        if not hands:
            raise InputError('There are no hands in it. Write some, such as "TT+,AQs+".')
        return hands


def _lines(source: Source) -> list[str]:
    """Lines that say nothing are kept, empty, so that the others keep their numbers."""
    lines, length = [], 0
    for _, line in read_lines(source):
        if (length := length + len(line) + 1) > MAX_TEXT:
            raise InputError(
                f"{name_of(source)} has over {MAX_TEXT:,} characters, the limit for a range."
            )
        line = _COMMENT.sub("", line)
        lines.append("" if _BLANK.fullmatch(line) or _SEPARATOR_LINE.fullmatch(line) else line)
    return lines


def _as_terms(lines: list[str]) -> list[str]:
    """The lines as range text. A table's header goes, and its rows become "AKs:0.5"."""
    first = next((place for place, line in enumerate(lines) if line), 0)
    header = _HEADER.fullmatch(lines[first]) if lines else None
    if header:
        lines = [*lines[:first], "", *lines[first + 1 :]]
    rows = {place: _ROW.fullmatch(line) for place, line in enumerate(lines) if line}
    # Without a header, "AA,22" is two pairs, and "AA,15%" on its own is a pair and a top share.
    weights = [
        row["weight"] for row in rows.values() if row and not _CLASS.fullmatch(row["weight"])
    ]
    is_table = len(weights) > 1 or any("%" not in weight for weight in weights)
    if not is_table and not (header and header["weights"]):
        return lines
    return [_term(rows[place], place + 1) if line else "" for place, line in enumerate(lines)]


def _term(row: re.Match[str] | None, line: int) -> str:
    if row is None:
        raise InputError(
            f"This is a table of hands and weights, and line {line} is not a hand and a weight. "
            'Write it as in "AKs,0.5".'
        )
    return f"{row['hands']}:{row['weight'].replace(',', '.').replace(' ', '')}"
