"""From whatever is given as a range to its combos. Only this module tells the formats apart."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from handscore.errors import InputError, Place
from handscore.poker.game import Game
from handscore.ranges.combos import Combos
from handscore.ranges.formats.entries import read_entries
from handscore.ranges.formats.literals import check_not_broken, read_literal, without_brackets
from handscore.ranges.formats.monker import is_monker, read_monker
from handscore.ranges.formats.named import in_place, pick, ranges_in_mapping, ranges_in_text
from handscore.ranges.formats.tables import as_range_text, without_comments
from handscore.ranges.standard.one_hand import exact_cards, one_hand
from handscore.ranges.standard.reading import read_terms
from handscore.ranges.standard.scanning import MAX_TEXT, check_length, tidy
from handscore.text.lines import read_lines
from handscore.text.source import Source, file_place
from handscore.wording import quote

_MAY_BE_A_FORMAT = re.compile(r"[\n\[{(#_]")  # Text with none of these can only be terms.


class Reading(NamedTuple):
    """Some combos, and text that reads back as them, if they came from any."""

    combos: Combos
    source: str | None


def read_value(value: Any, game: Game, name: str | None = None) -> Reading:
    """Text, a list or a mapping. `name` picks one of several ranges."""
    if isinstance(value, str):
        check_length(len(value))
        text = tidy(value)
        if _MAY_BE_A_FORMAT.search(text):
            return _read_format(text, text, game) or _read_terms(text, game)
        return Reading(read_terms(text, game), text)
    ranges = ranges_in_mapping(value) if isinstance(value, Mapping) else []
    if ranges or name is not None:
        chosen = pick(ranges, name)
        with _range_place(chosen.name):
            return read_value(chosen.value, game)
    return _finished(read_entries(value, game), game)


def read_file(written: str, game: Game, name: str | None) -> Reading:
    """The text of a file, which may also have comments or be a table."""
    text = without_comments(written)
    if reading := _read_format(written, text, game, name):
        return reading
    return _read_terms(as_range_text(written, text, game), game)


def file_text(source: Source) -> str:
    """The whole of a file. `-` is standard input."""
    lines, length = [], 0
    for _, line in read_lines(source):
        length += len(line) + 1
        if length > MAX_TEXT:
            file = file_place(source)
            raise file.error(f"{file} has over {MAX_TEXT:,} characters, the limit for a range.")
        lines.append(line + "\n")
    return tidy("".join(lines))


def _read_format(written: str, text: str, game: Game, name: str | None = None) -> Reading | None:
    """None for plain terms and tables. `text` is what is `written`, without any comments."""
    literal = read_literal(written)
    if literal is None and text != written:
        literal = read_literal(text)
    if literal is not None:
        # Cards may be written as a list too, as in "['As', 'Ks']".
        is_a_hand = name is None and _is_one_hand(text, game)
        return _finished(text, game) if is_a_hand else read_value(literal, game, name)
    if (ranges := ranges_in_text(written)) or name is not None:
        chosen = pick(ranges, name)
        with _range_place(chosen.name):
            if isinstance(chosen.value, str):
                return _finished(in_place(chosen, written), game)
            return read_value(chosen.value, game)
    return _finished(read_monker(text, game), game) if is_monker(text) else None


def _is_one_hand(text: str, game: Game) -> bool:
    """More cards than a hand has may be a list of hands."""
    is_too_long = game.hole is not None and len(exact_cards(text, game)) > game.hole
    return not is_too_long and bool(one_hand(text, game))


def _read_terms(text: str, game: Game) -> Reading:
    """Terms, which may be in a list's brackets."""
    terms = without_brackets(text)
    try:
        return _finished(terms, game)
    except InputError:
        if terms is text:
            check_not_broken(text)
        raise


def _finished(read: Combos | str, game: Game) -> Reading:
    """A format gives either the combos, or terms that are still to be read."""
    return Reading(read_terms(read, game), read) if isinstance(read, str) else Reading(read, None)


def _range_place(name: str) -> Place:
    return Place(f"the range {quote(name)}")
