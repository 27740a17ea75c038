"""Playing out deals, whoever deals them."""

from handscore.kernels.blocks import BLOCK
from handscore.kernels.compiling import by_kind, kernel
from handscore.kernels.odds.listing import Lists, list_deals
from handscore.kernels.odds.showdown import Judges, Sheet, Sums, show_down
from handscore.kernels.odds.shuffling import Shuffle, shuffle
from handscore.kernels.odds.turns import Turns, take_turns

Dealer = Shuffle | Turns | Lists

# _deal(dealer, start, sheet) fills a block with the deals numbered from `start`, around the known
# cards that it already holds. It says whether it gave them weights.
_deal = by_kind({Shuffle: shuffle, Turns: take_turns, Lists: list_deals})


@kernel
def play(dealer: Dealer, judges: Judges, start: int, stop: int, sheet: Sheet, sums: Sums) -> None:
    for first in range(start, stop, BLOCK):
        weighted = _deal(dealer, first, sheet)
        show_down(judges, sheet, min(BLOCK, stop - first), weighted, sums)
