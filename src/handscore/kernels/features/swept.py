"""Many two-card hands on one board, by the sweep's running sums.

Once a runout is summed, a hand takes a few look-ups. That gives all but PPot and NPot, which
depend on how each combo stood before the runout.
"""

from handscore.combinatorics.arrays import Floats
from handscore.kernels.equity.showdown import Lookups
from handscore.kernels.equity.sweep import ALL, ComboTable, SweepSpace, find_levels, sum_below
from handscore.kernels.evaluate.row_checks import to_faces
from handscore.kernels.evaluate.strengths import rank_block
from handscore.kernels.features.tally import (
    EHS,
    HS,
    Batches,
    Runouts,
    Tally,
    add_runout,
    lay_cards,
    mask_of_cards,
    write_means,
)
from handscore.kernels.simd.blocks import BLOCK
from handscore.kernels.simd.compiling import inline, kernel, signed, unsigned
from handscore.kernels.simd.lanes import WIDTH


@inline
def _score(
    table: ComboTable, first: int, second: int, levels: int, space: SweepSpace
) -> tuple[int, int]:
    """A hand's points, and the weight that it leaves. That is 0 if the runout blocks the hand."""
    combo, below = table.numbers[first, second], space.below
    level, own = unsigned(space.levels[combo]), table.last[combo]
    above, top = level + unsigned(1), unsigned(levels)
    # The hand's own combo is taken away with each of its cards, so it is put back once.
    beaten = below[level, ALL] - below[level, first] - below[level, second]
    no_better = below[above, ALL] - below[above, first] - below[above, second] + own
    weight = below[top, ALL] - below[top, first] - below[top, second] + own
    return beaten + no_better, weight * (level > 0)


@kernel
def sweep_hands(
    batches: Batches,
    runouts: Runouts,
    table: ComboTable,
    lookups: Lookups,
    space: SweepSpace,
    sums: Floats,
    tally: Tally,
) -> None:
    """The table has every combo of the deck, and the range's weights as those of its last seat."""
    block, combos = space.block, -(-len(table.combos) // WIDTH) * WIDTH
    for batch, board in enumerate(batches.boards):
        rows, shown = (
            batches.rows[batches.starts[batch] : batches.stops[batch]],
            mask_of_cards(board),
        )
        sums[: len(rows)] = 0
        lay_cards(board, signed(0), block.cards)
        for runout, mask in enumerate(runouts.masks):
            if mask & shown:
                continue
            lay_cards(runouts.cards[runout], len(board), block.cards)
            to_faces(lookups.deal, block.cards)
            for seat, start in enumerate(range(0, combos, BLOCK)):
                count = min(BLOCK, combos - start)
                rank_block(lookups.high, seat, block, count, space.levels[start:])
            levels = find_levels(table, mask | shown, space)
            sum_below(table, levels, space)
            for hand in range(unsigned(len(rows))):
                row = unsigned(rows[hand])
                first, second = batches.hands[row, 0], batches.hands[row, 1]
                points, weight = _score(table, first, second, levels, space)
                add_runout(points, weight, sums, hand, row, tally)
        for hand in range(unsigned(len(rows))):
            row = unsigned(rows[hand])
            write_means(sums, hand, row, tally)
            if runouts.cards.shape[1] == 0:
                tally.fields[HS, row] = tally.fields[EHS, row]
