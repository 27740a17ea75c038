"""Precomputed tables for discard advice. scripts/cribbage_tables.py writes them."""

import json
from collections.abc import Iterable
from functools import cache
from itertools import combinations_with_replacement
from pathlib import Path
from typing import Any

from handscore.cards import Card, rank_index

FILE = Path(__file__).with_name("tables.json")

# Ranks and suits are indices here, from 0.
RANKS, SUITS = range(13), range(4)
# A multiset of ranks is keyed by the sum of its ranks' keys: one base-8 digit per rank.
KEY_BASE = 8
KEYS = tuple(KEY_BASE**rank for rank in RANKS)


def key_of(cards: Iterable[Card]) -> int:
    return sum(KEYS[rank_index(card)] for card in cards)


@cache
def stored() -> Any:
    return json.loads(FILE.read_bytes())


@cache
def rank_points() -> dict[int, int]:
    """The points for fifteens, pairs and runs, by the key of five ranks."""
    keys = map(sum, combinations_with_replacement(KEYS, 5))
    return dict(zip(keys, bytes.fromhex("".join(stored()["rank points"])), strict=True))
