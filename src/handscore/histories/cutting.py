"""Cutting a file's text into hands, by the lines that start them."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import NamedTuple

from handscore.errors import InputError
from handscore.histories.model import Unread
from handscore.histories.sites import OTHER_FORMATS, SITES, TEXT_SITES, phh, pokernow

MAX_HAND = 100_000  # Characters.
MAX_LOG = 100_000_000  # Characters of a PokerNow log, which must be read whole.
_MAX_SKIPPED = 10_000_000  # A file is given up after this many characters with no hand.

_PLAY = re.compile(r"(?m)^Seat \d+: |^\*\*\*? [A-Z]|: folds$")
_SITES_READ = f"I read {', '.join(SITES)} and {phh.NAME}."


class HandText(NamedTuple):
    file: str
    line: int
    site: str
    text: str


@cache
def _starts() -> tuple[re.Pattern[str], list[str]]:
    """What matches a line end before a hand, with one group for each site, and their names."""
    starts = {site.name: site.start for site in TEXT_SITES}
    groups = "|".join(f"({start})" for start in starts.values())
    return re.compile(rf'\n"?(?={groups})'), [*starts]


def site_of(opening: str) -> str | None:
    """The site whose hands a file starts with, if we read it."""
    pattern, names = _starts()
    if pokernow.FIRST_ROW.match(opening):
        return pokernow.POKERNOW.name
    if found := pattern.search("\n" + opening):
        return names[(found.lastindex or 0) - 1]
    return phh.NAME if phh.MARK.search(opening) else None


def cut(file: str, pieces: Iterator[str]) -> Iterator[HandText | Unread]:
    """`pieces` are whole lines, and the first is long enough to show the format."""
    opening = next(pieces, "")
    site, whole = site_of(opening), chain([opening], pieces)
    if site is None:
        yield Unread(file, 1, _why_unread(opening))
    elif site == pokernow.POKERNOW.name:
        yield from _from_log(file, whole)
    elif site == phh.NAME:
        yield from _at_starts(file, whole, re.compile(rf"\n(?=({phh.TABLE}))"), [site])
    else:
        yield from _at_starts(file, whole, *_starts())


def _why_unread(opening: str) -> str:
    for name, start in OTHER_FORMATS.items():
        if re.search(f"(?m)^(?:{start})", opening[:MAX_HAND]):
            return f"The file is {name}. {_SITES_READ}"
    return f"The file {'has no hand that I know' if opening.strip() else 'is empty'}. {_SITES_READ}"


def _from_log(file: str, pieces: Iterator[str]) -> Iterator[HandText | Unread]:
    log = ""
    for piece in pieces:
        if len(log := log + piece) > MAX_LOG:
            raise InputError(f"The log is longer than the limit of {MAX_LOG:,} characters.")
    for line, text in pokernow.hands_in(log):
        yield _checked(file, line, pokernow.POKERNOW.name, text)


def _at_starts(
    file: str, pieces: Iterator[str], starts: re.Pattern[str], sites: list[str]
) -> Iterator[HandText | Unread]:
    site, line, text, searched, skipped = None, 1, "\n", 0, 0
    for piece in pieces:
        text, start = text + piece, int(site is None and line == 1)
        for found in starts.finditer(text, searched):
            if not skipped:
                yield from _part(file, line, site, text[start : found.start()], sites)
            line += text.count("\n", start, found.end())
            site, start, skipped = sites[(found.lastindex or 0) - 1], found.end(), 0
        if len(text) - start > MAX_HAND and text[start + MAX_HAND :].strip():
            if not skipped:
                yield _checked(file, line, site or "", text[start:])
            if (skipped := skipped + len(text) - start) > _MAX_SKIPPED:
                raise InputError("I found no more hands, and gave up here.", where={"line": line})
            line, start = line + text.count("\n", start, -1), len(text) - 1
        text = text[start:] if site or line > 1 else text
        searched = len(text) - 1
    if not skipped:
        yield from _part(file, line, site, text, sites)


def _part(
    file: str, line: int, site: str | None, text: str, sites: list[str]
) -> Iterator[HandText | Unread]:
    """What comes before the first hand is passed over, unless it has play in it."""
    if site is not None:
        yield _checked(file, line, site, text)
    elif sites == [phh.NAME] and phh.MARK.search(text):
        yield _checked(file, line, phh.NAME, text.lstrip("\n"))
    elif _PLAY.search(text):
        yield Unread(
            file, line, "The file starts in the middle of a hand, or with one of another site."
        )


def _checked(file: str, line: int, site: str, text: str) -> HandText | Unread:
    if len(text := text.rstrip()) > MAX_HAND:
        return Unread(file, line, f"The hand is longer than the limit of {MAX_HAND:,} characters.")
    return HandText(file, line, site, text)
