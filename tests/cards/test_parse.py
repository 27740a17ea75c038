import itertools
import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from handscore import Card, InputError, parse_cards
from handscore.cards import DECK, JOKER, MAX_CARDS, spell

# Written out again here, so that the tests do not lean on the tables that they check.
RANKS = {n: [str(n)] for n in range(2, 10)} | {
    10: ["10", "T"], 11: ["J", "11"], 12: ["Q", "12"], 13: ["K", "13"], 14: ["A", "1", "14"],
}  # fmt: skip
SUITS = {"c": "♣♧", "d": "♦♢", "h": "♥♡", "s": "♠♤"}
RANK_NAMES = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
RANK_NAMES += ("jack", "queen", "king", "ace")
SUIT_NAMES = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}


def marks(card):
    symbols = [s + selector for s in SUITS[card.suit] for selector in ("", "\ufe0f", "\ufe0e")]
    return itertools.product(RANKS[card.rank], [card.suit, *symbols])


def in_any_case(texts):
    return [cased for text in texts for cased in (text.lower(), text.upper(), text.title())]


def rank_first(card):
    return in_any_case(rank + suit for rank, suit in marks(card))


def suit_first(card):
    return in_any_case(suit + rank for rank, suit in marks(card))


def texts(card):
    words = f"{RANK_NAMES[card.rank - 2]} of {SUIT_NAMES[card.suit]}"
    picture = unicodedata.lookup(f"playing card {words}")
    return [*rank_first(card), *suit_first(card), *in_any_case([words]), picture]


def forms(card):
    pairs = [(rank, card.suit.upper()) for rank in (card.rank, card.low_rank)]
    return [*texts(card), *pairs, int(card), card]


@st.composite
def written(draw, ways):
    cards = draw(st.lists(st.sampled_from(DECK), max_size=9))
    return tuple(cards), [draw(st.sampled_from(ways(card))) for card in cards]


def test_every_spelling_of_every_card():
    for card in DECK:
        for form in forms(card):
            assert (Card(form), parse_cards(form), parse_cards([form])) == (card, (card,), (card,))


@given(written(forms), st.sampled_from([list, tuple, iter]))
def test_a_hand_is_any_iterable_of_any_spellings(hand, container):
    cards, entries = hand
    assert parse_cards(container(entries)) == cards


@given(
    written(texts),
    st.sampled_from([" ", "  ", "\xa0", "\t", "\n", ",", ", ", ";", "-", " - ", "', '", '","']),
    st.sampled_from(["{}", " {} ", "[{}]", "({})", "['{}']", '"{}"']),
)
def test_a_string_takes_any_separators_and_brackets(hand, separator, wrapper):
    cards, entries = hand
    assert parse_cards(wrapper.format(separator.join(entries))) == cards


@given(written(rank_first) | written(suit_first))
def test_cards_run_together(hand):
    cards, entries = hand
    assert parse_cards("".join(entries)) == cards


@pytest.mark.parametrize(
    ("hand", "cards"),
    [
        ("AsKs10s", "As Ks Ts"),
        ("JD 11d 10♥ DJ H10", "Jd Jd Th Jd Th"),
        ("🂡🂮", "As Ks"),
        ("[As Ks]", "As Ks"),
        ("['As', 'Ks']", "As Ks"),
        ("Jk joker 🃏 JK", "Jk Jk Jk Jk"),
        ("JsKsJk", "Js Ks Jk"),
        (["AsAh", "Kd", "Kc", "2s"], "As Ah Kd Kc 2s"),
        ([0, 51, 52, 255], "2c As Jk"),
        (np.array([0, 51, 255], np.uint8), "2c As"),
        (np.array(["As", "10h"]), "As Th"),
        (b"As Ks", "As Ks"),
        (bytes([0, 51, 255]), "2c As"),
        ("", ""),
    ],
)
def test_examples(hand, cards):
    assert spell(parse_cards(hand)) == cards


@pytest.mark.parametrize(
    ("hand", "message"),
    [
        ("9H 10D JX", r'^"JX" \(card 3\) has no suit that I know. Suits are c, d, h and s.$'),
        ("As K", r'"K" \(card 2\) has no suit'),
        ("As Xs", r'"Xs" \(card 2\) has no rank'),
        ("15s", "has no rank"),
        ("0s", "has no rank"),
        ("As 37", r'"37" \(card 2\) .* never a card code'),
        ("AsSK", r"\(card 2\) changes the order"),
        ("AsKsQ", r'"Q" of "AsKsQ" \(card 3\)'),
        ("jack of cups", "has no suit"),
        ("Ks ace spades", r'^"ace" \(card 2\) has no suit. Write "ace of spades"'),
        ("Three", r'^"Three" \(card 1\) has no suit'),
        ("As/Ks", r'\(card 2\) has a stray "/"'),
        ("As | Ks", r'\(card 2\) has a stray "\|"'),
        ("🂬", "is not a card"),  # The knight of spades.
        (["AsKs", "Qx"], r"\(card 3\)"),
        ([0, 53], r"53 \(card 2\) is not a card code"),
        ([-1], "not a card code"),
        ([999], "not a card code"),
        (np.array([307]), "not a card code"),
        ([10**5000], "a huge number"),
        ([True], "is not a card"),
        ([2.5], "is not a card"),
        ([float("nan")], "is not a card"),
        (None, "is not a card"),
        ([["As", "Ks"], ["Qs", "Js"]], "is not a card"),
        ({"As": 1}, "mapping"),
    ],
    ids=lambda value: value if isinstance(value, str) else type(value).__name__,
)
def test_errors_quote_the_text_and_give_its_place(hand, message):
    with pytest.raises(InputError, match=message):
        parse_cards(hand)


@pytest.mark.parametrize("text", ["\x1b[2Jx", "A\x07", "\ud800", "\u202eAs", "x" * 20_000])
def test_messages_are_short_and_printable(text):
    with pytest.raises(InputError) as caught:
        parse_cards(text)
    assert str(caught.value).isprintable()
    assert len(str(caught.value)) < 250


@given(st.text() | st.text("AKJ10of cdhs♠\ufe0f-,") | st.binary())
def test_any_text_is_cards_or_an_input_error(text):
    try:
        cards = parse_cards(text)
    except InputError:
        return
    assert set(cards) <= {*DECK, JOKER}
    assert parse_cards(spell(cards)) == cards


def test_a_hand_may_reach_the_limit_in_its_longest_spelling():
    assert len(parse_cards("queen of diamonds, " * MAX_CARDS)) == MAX_CARDS


@pytest.mark.parametrize(
    "make",
    [
        lambda: ["As"] * (MAX_CARDS + 1),
        lambda: "As" * (MAX_CARDS + 1),
        lambda: "As " * 10**7,
        lambda: itertools.repeat("As"),
        lambda: itertools.repeat(255),
    ],
)
def test_a_hand_past_the_limit_is_refused(make):
    with pytest.raises(InputError, match=r"at most 1,000|the limit is 30,000"):
        parse_cards(make())
