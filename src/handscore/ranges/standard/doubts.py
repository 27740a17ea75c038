"""Terms that can each be read, but that together may well mean something else."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from handscore.ranges.standard.scanning import Term
from handscore.ranges.weights import NUMBER
from handscore.wording import quote

_SHARE = re.compile(rf"{NUMBER}%")
_DIGITS_AFTER_ZERO = re.compile(r":0,[0-9]")
_FRACTION = re.compile(r"\.[0-9]*[1-9]")
_PAIRS_DOWNWARDS = "AA KK QQ JJ TT 99 88 77 66 55 44 33 22"


def check_terms(terms: Sequence[Term], text: str) -> None:
    """The doubts that the words alone raise. Usual text is spared the loops."""
    if "%" in text:
        _check_shares(terms)
    if "any" in text.lower():
        _check_any(terms)
    for _, digits in _after_zero_weights(terms, text):
        if not _is_pair(digits.hands):
            raise digits.fault(_as_decimal_comma(digits))


def check_zero_weights(terms: Sequence[Term], text: str, removes: Callable[[Term], bool]) -> None:
    """Refuse AKo:0,33 unless something shows that 33 is the pair, and no part of 0.33.

    A weight of 0 has a use if it `removes` hands from another term, or in a list of all the pairs.
    """
    doubtful = _after_zero_weights(terms, text)
    if not doubtful or _FRACTION.search(text):
        return
    for zero, pair in doubtful:
        if f"{zero.hands} {pair.hands}" not in _PAIRS_DOWNWARDS and not removes(zero):
            raise pair.fault(_as_decimal_comma(pair))


def check_shares_beside_hands(
    terms: Sequence[Term], lies_within: Callable[[Term, Term], bool]
) -> None:
    """Refuse "QQ+, AKo 25%, AQs". Commas part its terms, and as a term AKo would add nothing."""
    for before, after in pairwise(terms):
        hands, share = (after, before) if _is_share(before) else (before, after)
        is_beside = _is_share(share) and share.number > 1 and not _gap(before, after).strip(" \t")
        if is_beside and hands.weight == 1 and "%" not in hands.hands and lies_within(hands, share):
            raise share.fault(
                f"could be the weight of {quote(hands.hands)}, or the top {share.hands} of hands. "
                f'Write "{hands.hands}:{share.hands}" for the weight, or put a comma between them.'
            )


def _is_share(term: Term) -> bool:
    return term.weight == 1 and bool(_SHARE.fullmatch(term.match["piece"]))


def _gap(before: Term, after: Term) -> str:
    return after.match.string[before.match.end() : after.match.start("piece")]


def _after_zero_weights(terms: Sequence[Term], text: str) -> list[tuple[Term, Term]]:
    """Each term that ends in ":0", with the digits that follow its comma at once."""
    if not _DIGITS_AFTER_ZERO.search(text):
        return []
    return [
        (zero, digits)
        for zero, digits in pairwise(terms)
        if digits.match["piece"].isdecimal()
        and text.endswith(":0,", 0, digits.match.start("piece"))
    ]


def _is_pair(digits: str) -> bool:
    return len(digits) == 2 and digits[0] == digits[1]


def _as_decimal_comma(digits: Term) -> str:
    return (
        f'looks like the end of a weight. Write it with a point, "0.{digits.hands}", or put a '
        "space after the comma if it is a hand."
    )


def _check_shares(terms: Sequence[Term]) -> None:
    """Of two top shares, one holds the other. With hands between, they are weights or labels."""
    for first, second in pairwise(filter(_is_share, terms)):
        if second.number > first.number + 1:
            raise second.fault(
                f"and {first} could be the top hands, or else weights or labels. For the top "
                f'hands, keep only the larger. Write a weight as in "AKo:{second.hands}", and '
                "give one labelled range at a time."
            )


def _check_any(terms: Sequence[Term]) -> None:
    """In "any AK", the first word is English."""
    for word, term in pairwise(terms):
        if word.match["piece"].lower() == "any" and _gap(word, term).isspace():
            raise word.fault(
                f"could be every hand, or only describe {quote(term.hands)}. Put a comma after it "
                "for every hand, or else take it out."
            )
