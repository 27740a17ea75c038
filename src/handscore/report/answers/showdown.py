"""What each seat put in at a showdown, and what it was paid."""

from collections.abc import Collection, Sequence

from handscore.cards import HandLike, parse_cards
from handscore.poker.pots import Settlement
from handscore.report.tables import Cell, TextTable


def seat_table(
    settlement: Settlement,
    hands: Sequence[HandLike],
    contributions: Sequence[int],
    folded: Collection[int] = (),
) -> TextTable:
    """The arguments after the settlement are those that `showdown` was given."""
    seats = zip(hands, contributions, settlement.payouts, strict=True)
    rows: list[list[Cell]] = [
        [
            str(seat + 1),
            parse_cards(hand),
            f"{put_in:,}",
            f"{paid:,}",
            f"{paid - put_in:+,}" if paid != put_in else "0",
            "folded" if seat in folded else "",
        ]
        for seat, (hand, put_in, paid) in enumerate(seats)
    ]
    return TextTable(rows, ["Seat", "Hand", "Put in", "Paid", "Net"], align="><>>>")
