"""Saying what is wrong with a card that cannot be read."""

import re
import unicodedata

from handscore.cards.spellings import RANK_WORDS, RANKS, RANKS_HINT, SUITS, SUITS_HINT
from handscore.errors import InputError
from handscore.wording import quote

_LEADING_RANK = re.compile(r"1[0-4]|[0-9tjqka]", re.IGNORECASE | re.ASCII)
# Cyrillic, then Greek. Wide and accented letters are found by their decomposition.
_TWINS = dict(
    zip(
        "АаКкТтЈјСсԀԁНнҺһЅѕОоХхԚԛЗΑαΚκΤτϹϲΗΟοΧχ",
        "AaKkTtJjCcDdHhHhSsOoXxQq3AaKkTtCcHOoXx",
        strict=True,
    )
)
_LETTER_FOR_DIGIT = re.compile(r"(?:1(o)|([li])[0o]|(o))[cdhs♣♦♥♠]", re.IGNORECASE)


def look_alike(text: str) -> str:
    """Words that name the first character which only looks like a plain one, or "" if none does."""
    for character in text:
        twin = _TWINS.get(character) or unicodedata.normalize("NFKD", character)[0]
        if not character.isascii() and twin.isascii() and twin.isalnum():
            name = unicodedata.name(character).title()
            return (
                f'has {name} (U+{ord(character):04X}), which only looks like "{twin}". Retype it.'
            )
    return ""


def bad_card(written: object, position: int, fault: str) -> InputError:
    if isinstance(written, str | tuple | list):
        fault = look_alike("".join(part for part in written if isinstance(part, str))) or fault
    return InputError(f"{quote(written)} (card {position}) {fault}", where={"card": position})


def unreadable(word: str, start: int, position: int, fault: str = "") -> InputError:
    """The error for the rest of a word, from the start of a card on."""
    rest = word[start:]
    inside = f" of {quote(word)}" if start else ""
    fault = look_alike(rest[:3]) or fault or look_alike(rest) or _fault(rest)
    return InputError(f"{quote(rest)}{inside} (card {position}) {fault}", where={"card": position})


def _fault(text: str) -> str:
    rank = _LEADING_RANK.match(text)
    after = text[rank.end() :] if rank else text
    if text.lower() in RANK_WORDS and text.lower() not in RANKS:
        return f'has no suit. Write "{text} of spades".'
    if letter := _LETTER_FOR_DIGIT.match(text):
        mistaken = next(filter(None, letter.groups()))
        return f'has the letter "{mistaken}", which only looks like a digit. A ten is 10, T or 0.'
    if text[0] in ":+":
        return f"has a stray {quote(text[0])}. Put spaces or commas between cards."
    if text.isdecimal() and (after or not rank):
        return f"is not a card. A number in text is a rank, never a card code. {RANKS_HINT}"
    if rank and not after:
        return f'has no suit. Write it right after the rank, as in "{text}s". {SUITS_HINT}'
    if rank and not after[0].isdecimal():
        return f"has no suit that I know. {SUITS_HINT}"
    if text[0].lower() in SUITS or text[-1].lower() in SUITS:
        return f"has no rank that I know. {RANKS_HINT}"
    return 'is not a card. Write a rank and a suit, as in "As" or "10h".'
