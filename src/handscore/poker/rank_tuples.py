"""Hands as tuples that Python can compare, from any number of decks."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias, TypeVar

from handscore.arguments import true_or_false
from handscore.cards import DECK, JOKER, Card, HandLike, parse_cards, rank_index, suit_index
from handscore.cards.parse import USUAL, each_hand
from handscore.errors import InputError
from handscore.poker.best_five import best_class
from handscore.poker.checks import check_hole, player_place
from handscore.poker.game import Game
from handscore.poker.ranking import FLUSH, GROUPS, STANDARD, Ranking
from handscore.poker.winners import best_qualified

Hand = TypeVar("Hand", bound=HandLike)
Rank: TypeAlias = tuple[Any, ...]

_ACE_HIGH = Game(decks=2)
_ACE_LOW = Game(decks=2, ranking=Ranking(ace="low"))

# A card's key adds 1 to a three-bit count of its rank and to a four-bit count of its suit.
# The suit counts start at 3, so the top bit of one is set just when that suit has five cards.
_CARD_KEYS = [1 << 16 + 3 * (rank_index(card)) | 1 << 4 * (suit_index(card)) for card in DECK]
_KEYS = {text: _CARD_KEYS[card] for text, card in USUAL.items() if card != JOKER}
_START, _FIVE_SUITED = 0x3333, 0x8888
_MOST_KEYED = 7
_RANK_KEYS = [1 << 3 * rank for rank in range(13)]


class _Known(dict[int, tuple[Rank, tuple[int, ...]]]):
    """A cache of rank tuples, keyed by the ranks held and filled on demand: at most 77,520.

    A rank tuple may end in a list, which a caller could modify. So an entry holds the tuple without
    that list, and the list as a tuple. The plain ranker fills the entries for up to five cards. A
    longer hand takes the best entry of the hands with one card fewer.
    """

    def __init__(self, suits: int) -> None:
        self.suits = suits

    def __missing__(self, key: int) -> tuple[Rank, tuple[int, ...]]:
        if not key:
            raise KeyError(key)
        if key % 7 in (6, 0):  # Six or seven cards: base-8 digits add up to this, modulo 7.
            self[key] = max([self[key - one] for one in _RANK_KEYS if key & 7 * one])
        else:
            held = [rank for rank in range(13) for _ in range(key >> 3 * rank & 7)]
            rank = plain_rank([DECK[4 * r + place % self.suits] for place, r in enumerate(held)])
            self[key] = (rank[:-1], tuple(rank[-1])) if isinstance(rank[-1], list) else (rank, ())
        return self[key]


_UNSUITED, _SUITED = _Known(suits=4), _Known(suits=1)


def hand_rank(hand: HandLike, *, ace_low: bool = False) -> Rank:
    """Rank a poker hand as a tuple. The better hand has the greater tuple, and equal tuples tie.

    Args:
        hand: One or more cards from any number of decks, without jokers. The best five play.
        ace_low: Whether the ace counts only as 1.

    Returns:
        The category, from 0 (high card) to 9 (five of a kind), then the ranks that break ties.

    Examples:
        >>> hand_rank("TD TC TH 7C 7D")
        (6, 10, 7)
        >>> hand_rank(["JD", "JH", "3D", "3H", "KD"])
        (2, 11, 3, [13, 11, 11, 3, 3])
    """
    if ace_low and true_or_false(ace_low, "ace_low"):
        return plain_rank(parse_cards(hand), _ACE_LOW)
    if type(hand) is list or type(hand) is tuple:
        # Seven strings are the common case, written out because a loop would double the time.
        try:
            a, b, c, d, e, f, g = hand
            key = (
                _KEYS[a] + _KEYS[b] + _KEYS[c] + _KEYS[d] + _KEYS[e] + _KEYS[f] + _KEYS[g] + _START
            )
            if key & _FIVE_SUITED:
                head, ranks = _SUITED[_suited_key([_KEYS[card] for card in hand], key)]
            else:
                head, ranks = _UNSUITED[key >> 16]
            return head + ([*ranks],) if ranks else head  # noqa: RUF005 (faster than unpacking)
        except (KeyError, TypeError, ValueError):
            pass
    return _remembered_rank(parse_cards(hand))


def _suited_key(keys: list[int], total: int) -> int:
    """The key of the flush suit's ranks, or 0 if a card repeats: the flush may not be best."""
    suit = (total & _FIVE_SUITED) >> 3
    return sum([key for key in keys if key & suit]) >> 16 if len(set(keys)) == len(keys) else 0


def _remembered_rank(cards: Sequence[Card]) -> Rank:
    if not 0 < len(cards) <= _MOST_KEYED or JOKER in cards:
        return plain_rank(cards)
    keys = [_CARD_KEYS[card] for card in cards]
    total = sum(keys, _START)
    if total & _FIVE_SUITED:
        known, key = _SUITED, _suited_key(keys, total)
    else:
        known, key = _UNSUITED, total >> 16
    if not key:
        return plain_rank(cards)
    head, ranks = known[key]
    return (*head, [*ranks]) if ranks else head  # A new list, since the caller may change it.


def plain_rank(cards: Sequence[Card], game: Game = _ACE_HIGH) -> Rank:
    """`hand_rank`, straight from the plain ranker."""
    check_hole(game, cards)
    if JOKER in cards:
        raise InputError(
            f"Jk (card {cards.index(JOKER) + 1}) is a joker, and these ranks have none. "
            'Use evaluate or compare with game=Game.named("poker", jokers=1).',
            where={"card": cards.index(JOKER) + 1},
        )
    order = game.orders[0]
    category, ranks = best_class(game, order, cards)
    place, different = STANDARD.index(category), list(dict.fromkeys(ranks))
    if category not in GROUPS:
        return (place, list(ranks) if category == FLUSH else ranks[0])
    if place > STANDARD.index(FLUSH):
        return (place, *different)
    return (place, *different[: len(GROUPS[category])], sorted(ranks, reverse=True))


def winners(hands: Iterable[Hand], *, ace_low: bool = False) -> list[Hand]:
    """Find all the hands that tie for best, by `hand_rank`.

    Args:
        hands: The hands. Cards may repeat, within a hand or between hands.
        ace_low: Whether the ace counts only as 1.

    Returns:
        The same objects that were passed, in the same order. With no hands, the list is empty.

    Examples:
        >>> winners(["4s 5s 7h 8d Jc", "2s 2c 7s 9h Th", "2d 2h 7c 9d Tc"])
        ['2s 2c 7s 9h Th', '2d 2h 7c 9d Tc']
    """
    if isinstance(hands, set | frozenset):
        hands = list(hands)  # Any order will do.
    given, ranks = list(each_hand(hands)), []
    for number, hand in enumerate(given, 1):
        try:
            ranks.append(hand_rank(hand, ace_low=ace_low))
        except InputError as error:
            raise player_place("hand", number).locate(error) from None
    return [given[place] for place in best_qualified(ranks)]


def best_hand(hands: Iterable[Hand], *, ace_low: bool = False) -> Hand:
    """Find the best hand, by `hand_rank`.

    Args:
        hands: The hands. Cards may repeat, within a hand or between hands.
        ace_low: Whether the ace counts only as 1.

    Returns:
        The same object that was passed. If several hands tie, it is the first of them.

    Raises:
        InputError: If there are no hands, or one cannot be read.

    Examples:
        >>> best_hand(["4S 5S 7H 8D JC", "2S 2C 7S 9H 10H"])
        '2S 2C 7S 9H 10H'
    """
    if best := winners(hands, ace_low=ace_low):
        return best[0]
    raise InputError("There are no hands to choose from. Give at least one.")
