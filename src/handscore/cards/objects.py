"""Cards that other programs hold as pairs, mappings, JSON or objects of their own."""

import json
from collections.abc import Mapping
from contextlib import suppress
from itertools import islice
from typing import Any

from handscore.arguments import as_integer
from handscore.cards.codes import JOKER_CODE, rank_index
from handscore.cards.mistakes import bad_card
from handscore.cards.spellings import (
    JOKER_NAMES,
    RANK_LETTERS,
    RANK_WORDS,
    SPELLINGS,
    SUIT_WORDS,
    visible,
)
from handscore.cards.text import read_text, read_words
from handscore.wording import quote

_RANK_KEYS = ("rank", "value")  # With both, a value is what the card counts, as in blackjack.
_FACE_KEYS = ("face", "name", "label")  # So is a value beside one of these that names a rank.


def as_pair(entry: object) -> tuple[str, str] | None:
    """The rank and suit of a pair such as (11, "D"), in either order; None if it is no pair."""
    if not isinstance(entry, tuple | list) or len(entry) != 2:
        return None
    first, second = map(_word, entry)
    if second.lower() in SUIT_WORDS:
        return first, second
    return (second, first) if first.lower() in SUIT_WORDS else None


def _word(value: object) -> str:
    return visible(value).strip() if isinstance(value, str) else quote(as_integer(value))


def is_card_mapping(entry: Mapping[Any, Any]) -> bool:
    return not _fields(entry).keys().isdisjoint([*_RANK_KEYS, "suit", "code"])


def _fields(entry: Mapping[Any, Any]) -> dict[str, Any]:
    """A table's cards all have the same keys, so one that is null is left out."""
    return {
        str(key).lower(): value for key, value in islice(entry.items(), 100) if value is not None
    }


def read_mapping(entry: Mapping[Any, Any], position: int) -> int | str:
    """A card's code, or its text, from a rank and a suit or else from a "code"."""
    fields = _fields(entry)
    rank, code = _rank_in(fields), fields.get("code")
    if isinstance(rank, str) and rank.lower() in JOKER_NAMES:
        return JOKER_CODE
    if rank is not None and "suit" in fields:
        found = read_words(_word(rank), _word(fields["suit"]), entry, position)
        if isinstance(code, str) and SPELLINGS.get(code.lower(), found) != found:
            raise bad_card(entry, position, 'has a "code" for another card. Mend one of them.')
        return found
    if isinstance(code, str) and len(read_text(code, position)) == 1:
        return code
    if (number := as_integer(code)) is not None:
        return number
    raise bad_card(
        entry, position, 'is a mapping, but no card. Give it a "rank" and a "suit", or a "code".'
    )


def _rank_in(fields: dict[str, Any]) -> Any:
    """An ace whose value is 11 is no jack, if anything else in the mapping names it."""
    if "rank" in fields or "value" not in fields:
        return fields.get("rank")
    names = (fields[key] for key in _FACE_KEYS if isinstance(fields.get(key), str))
    return next(filter(None, map(_rank_named, names)), fields["value"])


def _rank_named(name: str) -> str | None:
    """The rank of "Ace", "Ace of Spades" or "AS". A bare number may only count the cards."""
    word = name.strip().lower().partition(" of ")[0]
    if SPELLINGS.get(word, JOKER_CODE) != JOKER_CODE:
        return RANK_LETTERS[rank_index(SPELLINGS[word])]
    return word if word in RANK_WORDS and word.isalpha() else None


def is_card_object(entry: object) -> bool:
    return hasattr(entry, "rank") and hasattr(entry, "suit") and not isinstance(entry, int)


def read_object(entry: Any, position: int) -> int:
    """The card of another library. Each numbers its ranks its own way, so only text is trusted."""
    if isinstance(entry.rank, str) and isinstance(entry.suit, str):
        return read_words(_word(entry.rank), _word(entry.suit), entry, position)
    if (code := SPELLINGS.get(str(entry).lower())) is None:
        raise bad_card(entry, position, 'is no card that I can read. Give its text, such as "As".')
    return code


def written_mappings(text: str) -> list[Any] | None:
    """The entries of text that is JSON with objects in it, or the same as Python prints it."""
    text = text.strip()
    if not text.startswith(("{", "[")) or ":" not in text:
        return None
    with suppress(ValueError, RecursionError):
        return _as_list(json.loads(text))
    # Python's own parser is not used, since deep or odd text can crash it or make it warn.
    with suppress(ValueError, RecursionError):
        return _as_list(json.loads(text.replace("'", '"').replace(": None", ": null")))
    return None


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
