"""Splitting range text into terms, each with its weight and its position."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from handscore.cards.spellings import visible
from handscore.errors import InputError, Where
from handscore.wording import quote

MAX_TEXT = 10_000_000
MAX_TERMS = 300_000

NUMBER = r"(?:[0-9]{1,30}(?:\.[0-9]{0,30})?|\.[0-9]{1,30})(?:[eE][-+]?[0-9]{1,3})?"

# Quotes and braces come along with text from spreadsheets and from PokerStove.
_BETWEEN = r"""\s,;{}"'‘’“”"""
_WORD = rf"[^{_BETWEEN}:()\[\]]++"
_PIECE = re.compile(
    rf"""[{_BETWEEN}]*+(?P<piece>
        (?P<open> \[\ ?(?P<percent>{NUMBER})%?\ ?\] | (?P<factor>{NUMBER}%?)\ ?\( )
      | (?P<close> \[/\ ?(?P<again>{NUMBER})%?\ ?\] | \) )
      | (?P<hands> {_WORD} (?:\ [-–—]\ {_WORD})? )
        (?: [^\S\n]*+ : [^\S\n]*+ (?P<weight>[^{_BETWEEN}()\[\]]*+) )?
      | [^{_BETWEEN}]++
      | \Z
    )""",
    re.VERBOSE,
)
_WEIGHT = re.compile(rf"({NUMBER})(%?)")
_GROUPS_HINT = "Weigh a group of terms as in [50]AQo,KQs[/50] or 0.5(AQo,KQs)."


class Term(NamedTuple):
    """A term as it was written. `match` has its position, and `number` counts terms from 1."""

    hands: str
    weight: float
    number: int
    match: re.Match[str]

    def __str__(self) -> str:
        place = ", ".join(f"{name} {number}" for name, number in self.where.items())
        return f"{quote(self.match['piece'])} ({place})"

    @property
    def where(self) -> Where:
        """The term's number, its line if there are several, and its column."""
        text, start = self.match.string, self.match.start("piece")
        where: Where = {"term": self.number}
        if "\n" in text:
            where["line"] = text.count("\n", 0, start) + 1
        return where | {"column": start - text.rfind("\n", 0, start)}

    def fault(self, words: str) -> InputError:
        return InputError(f"{self} {words}", where=self.where)


def scan(text: str) -> Iterator[Term]:
    """Every term of a text. Whatever is neither a term nor a separator is an error."""
    if len(text) > MAX_TEXT:
        raise InputError(
            f"The range has {len(text):,} characters, and the limit is {MAX_TEXT:,}. Shorten it."
        )
    number, group = 1, None
    for pieces, match in enumerate(_PIECE.finditer(re.sub(r"\r\n?", "\n", visible(text)))):
        term = Term(match["hands"], group.weight if group else 1.0, number, match)
        if number > MAX_TERMS + 1 or pieces > 3 * MAX_TERMS:
            raise InputError(f"The range has more than {MAX_TERMS:,} terms. Shorten it.")
        if group and (match["open"] or match["weight"] is not None):
            raise term.fault(f"has a weight inside that of {group}. Keep one of them.")
        if match["open"]:
            group = _weighed(term, match["factor"] or f"{match['percent']}%")
        elif match["close"]:
            _check_closing(term, group)
            group = None
        elif match["hands"]:
            _check_decimal_comma(term)
            yield term if match["weight"] is None else _weighed(term, match["weight"])
            number += 1
        elif match["piece"]:
            raise term.fault(f"is not a term. {_GROUPS_HINT}")
    if group:
        raise group.fault(f"is never closed. {_GROUPS_HINT}")


def _weighed(term: Term, text: str) -> Term:
    if not (match := _WEIGHT.fullmatch(text)):
        raise term.fault('has no weight that I can read. Give one from 0 to 1, as in "JTo:0.2".')
    weight = _share(match[1]) if match[2] else float(match[1])
    if weight > 1:
        hint = f" For a percentage, write {match[1]}%." if weight <= 100 and not match[2] else ""
        raise term.fault(f"has a weight above 1. Weights lie between 0 and 1, or 100%.{hint}")
    return Term(term.hands, weight, term.number, term.match)


def _check_decimal_comma(term: Term) -> None:
    """Refuse AA:0,75, which surely means 0.75 and not "AA:0" and "75". AA:0,77 may mean a pair."""
    digits, match = term.match["piece"], term.match
    is_pair = len(digits) == 2 and digits[0] == digits[1]
    if digits.isdecimal() and not is_pair and match.string.endswith(":0,", 0, match.start("piece")):
        raise term.fault(
            f'looks like the end of a weight. Write it with a point, "0.{digits}", or put a space '
            "after the comma."
        )


def _share(percent: str) -> float:
    return float(Decimal(percent) / 100)  # So that 33.3% is the very same number as 0.333.


def _check_closing(closer: Term, group: Term | None) -> None:
    if group is None:
        raise closer.fault(f"closes no group. {_GROUPS_HINT}")
    opened, closed = group.match["percent"], closer.match["again"]
    if (opened and _share(opened)) != (closed and _share(closed)):
        raise closer.fault(f"does not match {group}. {_GROUPS_HINT}")
