"""Money, cards, times and games, as the sites write them."""

import re
from datetime import datetime
from decimal import Decimal

from handscore.cards import Card
from handscore.errors import InputError
from handscore.histories.model import PLAY_CHIPS
from handscore.memo import Memo
from handscore.poker.game import GAMES, Game
from handscore.wording import quote

PLACES = 4  # Money is kept to this many decimal places,
MAX_AMOUNT = 10**13  # and under this, so that it fits a table's 64-bit columns.

CURRENCIES = {"$": "USD", "€": "EUR", "£": "GBP", "¥": "CNY", "₹": "INR", "₮": "USDT"}
_SIGN = f"[{''.join(CURRENCIES)}]"
# A wrongly decoded no-break space leaves an Â in front of it.
MONEY = rf"{_SIGN}?[0-9](?:[0-9.,]|Â? (?=[0-9]{{3}}\b)){{0,30}}(?:Â? ?{_SIGN})?"
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:([.,])[0-9]{3})(?:\1[0-9]{3})*")
_PLAIN = re.compile(r"[0-9]+(?:\.[0-9]+)?")


def _read_money(text: str) -> Decimal:
    """No site pays in thousandths, so a mark before three digits groups them: 1,000 or 1.000."""
    digits = re.sub(r"[^0-9.,]", "", text).rstrip(".,")
    whole, mark, part = digits.rpartition("," if digits.rfind(",") > digits.rfind(".") else ".")
    if _GROUPED.fullmatch(digits):
        digits = re.sub("[.,]", "", digits)
    elif mark:
        digits = f"{re.sub('[.,]', '', whole) if _GROUPED.fullmatch(whole) else whole}.{part}"
    if not _PLAIN.fullmatch(digits) or len(digits.partition(".")[2]) > PLACES:
        raise InputError(f"{quote(text)} is not an amount that I can read.")
    return checked_amount(Decimal(digits))


def checked_amount(amount: Decimal) -> Decimal:
    if not amount.is_finite() or not 0 <= amount < MAX_AMOUNT:
        raise InputError(f"An amount must be from 0 to {MAX_AMOUNT:,}, not {quote(str(amount))}.")
    return amount


AMOUNTS = Memo(_read_money, limit=100_000)

# 888 writes ranks in its user's language.
_OTHER_RANKS = {"E": "A", "Kn": "J", "D": "Q", "B": "J", "R": "K"}


def _card(word: str) -> Card:
    return Card(_OTHER_RANKS.get(word[:-1], word[:-1]) + word[-1])


_CARDS = Memo(_card)
CARD = r"(?:10|Kn|[2-9TJQKAEDBR])[cdhs♣♦♥♠]"
_EACH_CARD = re.compile(CARD)


def cards_in(text: str) -> tuple[Card, ...]:
    return tuple([_CARDS[word] for word in _EACH_CARD.findall(text)])


def some_cards(text: str) -> list[Card | None]:
    """Cards that are run together, where ?? is one that is not known."""
    words = [text[place : place + 2] for place in range(0, len(text), 2)]
    return [None if "?" in word else Card(word) for word in words]


def currency_in(text: str) -> str:
    if code := re.search(r"\b(USD|EUR|GBP|CAD|CNY|INR|BRL|RUB|SEK|DKK|AUD|CHF)\b", text):
        return code[1]
    return next((code for sign, code in CURRENCIES.items() if sign in text), PLAY_CHIPS)


TIME = r"(\d{4})[-/](\d\d?)[-/](\d\d?)(?: - |[ T])(\d\d?):(\d\d?):(\d\d?)"


def time_of(parts: tuple[str, ...]) -> datetime:
    """From the year to the second."""
    try:
        return datetime(*map(int, parts))  # type: ignore[arg-type]
    except ValueError:
        raise InputError(f"There is no such time as {' '.join(parts)}.") from None


_HI_LO = r"(?:/8|.{0,12}?(?:hi(?:gh)?[-/ ]?lo|h/l|hl\b|8 or better))"
_OMAHA_5 = r"5[- ]?card omaha|omaha ?5(?![\d/])|plo-?5"
_OMAHA_6 = r"6[- ]?card omaha|omaha ?6(?![\d/])|plo-?6"
# Where several fit in one place, the first counts. None is a game that we do not rank.
_GAME_WORDS: dict[str, str | None] = {
    r"(?:swap|fusion|split|showtime) hold.?em|fusion|courchevel|badeucy|badacey|pineapple": None,
    rf"(?:5|five) card stud|(?:{_OMAHA_6}){_HI_LO}": None,
    r"(?:6\+|six plus) ?hold.?em|short ?deck(?: hold.?em)?": "shortdeck",
    rf"(?:{_OMAHA_5}){_HI_LO}": "omaha5-8",
    _OMAHA_5: "omaha5",
    _OMAHA_6: "omaha6",
    rf"(?:omaha|\bplo){_HI_LO}|omaha8|plo8": "omaha8",
    r"omaha|\bplo\b": "omaha",
    r"hold.?em|\bnlh\b": "holdem",
    r"stud" + _HI_LO: "stud8",
    r"stud": "stud",
    r"razz": "razz",
    r"badugi": "badugi",
    r"2-7": "2-7",
    r"a-5": "a-5",
    r"(?:5|five) card draw": "poker",
}
_GAME = re.compile("|".join(f"({words})" for words in _GAME_WORDS), re.IGNORECASE)
_GAME_NAMES = [*_GAME_WORDS.values()]


def _game_in(text: str) -> tuple[Game, str]:
    """The game and its limit. A mixed game or a tournament's name may name others before it."""
    found = [*_GAME.finditer(text)]
    name = _GAME_NAMES[(found[-1].lastindex or 0) - 1] if found else None
    if name is None:
        raise InputError(f"The game in {quote(text.strip())} is not one that I rank.")
    return GAMES[name], _limit_in(text.lower(), name)


def _limit_in(text: str, game: str) -> str:
    """The last that is named, or else the game's usual one."""
    if named := re.findall(r"(?:(no|pot).?)?limit", text):
        return f"{named[-1]} limit".lstrip()
    if game.startswith("omaha"):
        return "pot limit"
    return "limit" if GAMES[game].stud else "no limit"


GAME_IN = Memo(_game_in, limit=1000)
_STAKES = re.compile(rf"({MONEY})(?:/({MONEY}))?/({MONEY})")


def stakes_in(text: str) -> tuple[Decimal, ...]:
    """The last figures that are written as 1/2. Of three, the first is an ante."""
    found = _STAKES.findall(text)
    return tuple([AMOUNTS[figure] for figure in found[-1] if figure][-2:]) if found else ()
