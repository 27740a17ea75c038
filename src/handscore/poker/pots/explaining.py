"""Why a pot went where it did, down to the last odd chip."""

from collections.abc import Iterator, Sequence

from handscore.poker.descriptions import half_names
from handscore.poker.evaluation import evaluate_checked
from handscore.poker.pots.seats import Table, seat_name, seat_names
from handscore.poker.pots.sharing import Division, Portion
from handscore.poker.reasons import reason
from handscore.wording import sentence


def explain(table: Table, division: Division) -> str:
    """One line per board, and one more if the boards' shares differ."""
    if len(division.contenders) == 1:
        return f"Everyone else {'folded or put in less' if len(table.live) > 1 else 'folded'}."
    lines, boards = [], len(table.boards)
    for board in range(boards):
        portions = [portion for portion in division.portions if portion.board == board]
        label = f"Board {board + 1}: " if boards > 1 else ""
        lines.append(label + " ".join(_sentences(table, division.contenders, portions)))
    if odd := division.amount % boards:
        first = "board 1" if odd == 1 else f"each of the first {odd} boards"
        lines.append(f"The pot does not divide evenly, so an odd chip goes to {first}.")
    return "\n".join(lines)


def _sentences(table: Table, contenders: Sequence[int], portions: list[Portion]) -> Iterator[str]:
    """The story of one board."""
    is_split = len(portions) > 1
    names = half_names(*table.game.rankings) if is_split else ("",)
    if is_split or len(table.boards) > 1:  # Then the pot's payouts don't show who won which part.
        parts = (_who_wins(portion, names[portion.half] or "this board") for portion in portions)
        yield f"{sentence(', and '.join(parts))}."
    board = table.boards[portions[0].board]
    holes = {seat_name(seat): table.holes[seat] for seat in contenders}
    hands = [evaluate_checked(table.game, hole, board) for hole in holes.values()]
    yield reason(table.game, holes, board, hands)
    if portions[0].chips > portions[-1].chips:
        yield f"The odd chip between the halves goes to {names[0]}."
    for portion in portions:
        if odd := portion.chips % len(portion.winners):
            yield (
                f"{sentence(seat_names(portion.winners[:odd]))}, first to the left of the button, "
                f"{'takes the odd chip' if odd == 1 else 'take an odd chip each'}"
                + (f" for {names[portion.half]}." if is_split else ".")
            )


def _who_wins(portion: Portion, part: str) -> str:
    verb = "share" if len(portion.winners) > 1 else "wins"
    return f"{seat_names(sorted(portion.winners))} {verb} {part}"
