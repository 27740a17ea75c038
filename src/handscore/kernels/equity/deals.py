"""Playing out deals, whoever deals them."""

from handscore.kernels.equity.enumeration import Enumerator, enumerate_deals
from handscore.kernels.equity.importance_sampling import ImportanceSampler, sample_by_importance
from handscore.kernels.equity.sampling import UniformSampler, sample_uniformly
from handscore.kernels.equity.showdown import Lookups, Sums, Workspace, show_down
from handscore.kernels.simd.blocks import BLOCK
from handscore.kernels.simd.compiling import by_kind, kernel

Dealer = UniformSampler | ImportanceSampler | Enumerator

# _deal(dealer, start, space) fills a block with the deals numbered from `start`, around the known
# cards that it already holds. It says whether it gave them weights.
_deal = by_kind(
    {
        UniformSampler: sample_uniformly,
        ImportanceSampler: sample_by_importance,
        Enumerator: enumerate_deals,
    }
)


@kernel
def play(
    dealer: Dealer, lookups: Lookups, start: int, stop: int, space: Workspace, sums: Sums
) -> None:
    for first in range(start, stop, BLOCK):
        weighted = _deal(dealer, first, space)
        show_down(lookups, space, min(BLOCK, stop - first), weighted, sums)
