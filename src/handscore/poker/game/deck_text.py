"""The text that names a deck's ranks and its wild cards."""

import re

from handscore.cards import DECK, JOKER, Card, parse_cards
from handscore.cards.spellings import RANK_LETTERS, RANK_WORDS, RANKS
from handscore.errors import InputError, option, within
from handscore.poker.descriptions import plural
from handscore.wording import quote

_SEPARATORS = re.compile(r"[\s,;]+")
_RANK = re.compile(r"10|\S")
_WILD_RANKS = RANK_WORDS | {plural(rank): rank for rank in RANKS.values()} | {"deuces": 2}


def tidy_ranks(text: object, name: str = "ranks") -> str:
    """A deck's ranks as letters, lowest first, from text such as "6789TJQKA" or "9 10 J"."""
    if not isinstance(text, str):
        raise InputError(option(name) + f' must be text such as "6789TJQKA", not {quote(text)}.')
    words = _SEPARATORS.split(text.lower().strip())
    pieces = [p for word in words for p in ([word] if word in RANKS else _RANK.findall(word))]
    for piece in pieces:
        if piece not in RANKS:
            raise InputError(
                f"{quote(piece)} in {name} is no rank. Choose from {RANK_LETTERS}.", option=name
            )
    ranks = sorted(RANKS[piece] for piece in pieces)
    if len(set(ranks)) < len(ranks):
        raise InputError(
            option(name) + f" names a rank twice in {quote(text)}. For more cards, set decks."
        )
    return "".join(RANK_LETTERS[rank - 2] for rank in ranks)


def wild_cards(text: object) -> frozenset[Card]:
    """The cards named by text such as "2", "J K" or "Js Jh"."""
    if not isinstance(text, str):
        raise InputError(
            option("wild") + f' must be text such as "2", "J K" or "Js Jh", not {quote(text)}.'
        )
    cards: set[Card] = set()
    for word in filter(None, re.split(r"(?<!\bof)[\s,;-]+(?!\s*of\b)", text, flags=re.I)):
        if word.lower() in _WILD_RANKS:
            cards.update(card for card in DECK if card.rank == _WILD_RANKS[word.lower()])
        else:
            with within(option("wild"), "wild"):
                cards.update(parse_cards(word))
    if JOKER in cards:
        raise InputError(
            option("wild")
            + f" names a joker in {quote(text)}. Jokers are wild already: set jokers to their "
            'number. For jacks and kings, write "J K".'
        )
    return frozenset(cards)


def tidy_wild(text: object) -> str:
    """One spelling for each set of wild cards, so that equal games compare equal."""
    cards = wild_cards(text)
    words: list[str] = []
    for rank, letter in enumerate(RANK_LETTERS, 2):
        held = sorted(card for card in cards if card.rank == rank)
        words += [letter] if len(held) == 4 else map(str, held)
    return " ".join(words)
