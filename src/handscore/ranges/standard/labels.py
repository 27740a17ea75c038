"""A share of all hands that only describes a range, as HoldemResources writes: 2.6%, QQ+ AK."""

import re
from collections.abc import Callable

from handscore.errors import InputError
from handscore.ranges.combos import Combos
from handscore.ranges.standard.scanning import BETWEEN
from handscore.wording import quote

LEEWAY = 1.0  # In points. A tool's share counts parts of classes, which its text rounds off.

_PERCENT = r"(?P<number>[0-9]{1,3}(?:[.,](?P<decimals>[0-9]{1,20}))?)[^\S\n]?%"
_LEADING = re.compile(
    rf"[{BETWEEN}]*+(?P<label>(?P<bracket>\()?{_PERCENT}(?(bracket)\))(?:\s?[:=|]|\ [-–—]\ )?)"
)
_TRAILING = re.compile(
    rf"[{BETWEEN}](?P<label>(?P<bracket>\()?{_PERCENT}(?(bracket)\)))[{BETWEEN}]*+\Z"
)
_BEFORE_BRACKETS = re.compile(rf"\s*+(?P<label>{_PERCENT})\ \((?P<terms>[^()]++)\)\s*+")
_TAIL = 60  # Characters: room for a label and what may follow it.

# It gives the combos of some text, or None if the text is no range or has a share among its terms.
TermsReader = Callable[[str], Combos | None]


def without_label(text: str, read: TermsReader) -> str:
    """The text with spaces in place of its label, if it has one."""
    _check_brackets(text, read)
    for match in (_LEADING.match(text), _TRAILING.search(text, max(0, len(text) - _TAIL))):
        if match is None:
            continue
        start, end = match.span("label")
        rest = text[:start] + " " * (end - start) + text[end:]
        if not (hands := read(rest)):
            continue
        if match.re is _LEADING or match["bracket"]:
            if _miss(match, hands) <= LEEWAY:
                return rest
        elif _is_its_size(match, hands):
            raise _label_or_term(match["label"])
    return text


def _check_brackets(text: str, read: TermsReader) -> None:
    """In 2.6% (QQ+ AK), the share is also eval7's weight for the terms in brackets."""
    match = _BEFORE_BRACKETS.fullmatch(text)
    if match and (hands := read(match["terms"])) and _is_its_size(match, hands):
        raise InputError(
            f"{quote(match['label'])} could be the size of the range in brackets, or its weight. "
            "Take out the brackets for the size, or the space before them for the weight."
        )


def _is_its_size(share: re.Match[str], hands: Combos) -> bool:
    """To its last decimal, which is seldom chance."""
    return bool(share["decimals"]) and _miss(share, hands) <= 0.5 / 10 ** len(share["decimals"])


def _miss(share: re.Match[str], hands: Combos) -> float:
    """How far a percentage is from a range's share of all hands, by count or by weight."""
    percent = float(share["number"].replace(",", "."))
    weight = hands.everything * hands.possible + float(hands.weights.sum())
    return min(abs(100 * size / hands.possible - percent) for size in (len(hands), weight))


def _label_or_term(share: str) -> InputError:
    return InputError(
        f"{quote(share)} at the end could be the size of the range before it, or the top {share} "
        f'of hands as well. Take it out if it is the size, or else write "{share}:1".'
    )
