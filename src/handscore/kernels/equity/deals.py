"""Playing out deals, whoever deals them.

A dealer fills a block with the deals numbered from `first`, around the known cards that it already
holds. Each has its own kernel, so that a program compiles and loads only those that it uses.
"""

from handscore.kernels.equity.enumeration import Enumerator, enumerate_deals
from handscore.kernels.equity.importance_sampling import ImportanceSampler, sample_by_importance
from handscore.kernels.equity.sampling import UniformSampler, sample_uniformly
from handscore.kernels.equity.showdown import Lookups, Sums, Workspace, show_down
from handscore.kernels.simd.blocks import BLOCK
from handscore.kernels.simd.compiling import kernel, switch

Dealer = UniformSampler | ImportanceSampler | Enumerator


def play(
    dealer: Dealer, lookups: Lookups, start: int, stop: int, space: Workspace, sums: Sums
) -> None:
    """Add the deals numbered from `start` to `stop` to the sums."""
    if isinstance(dealer, UniformSampler):
        play_uniformly(dealer, lookups, start, stop, space, sums)
    elif isinstance(dealer, ImportanceSampler):
        play_by_importance(dealer, lookups, start, stop, space, sums)
    else:
        play_in_order(dealer, lookups, start, stop, space, sums)


@kernel
def play_uniformly(
    dealer: UniformSampler, lookups: Lookups, start: int, stop: int, space: Workspace, sums: Sums
) -> None:
    for first in range(start, stop, BLOCK):
        sample_uniformly(dealer, first, space)
        show_down(lookups, space, min(BLOCK, stop - first), switch(False), sums)


@kernel
def play_by_importance(
    dealer: ImportanceSampler, lookups: Lookups, start: int, stop: int, space: Workspace, sums: Sums
) -> None:
    for first in range(start, stop, BLOCK):
        sample_by_importance(dealer, first, space)
        show_down(lookups, space, min(BLOCK, stop - first), switch(True), sums)


@kernel
def play_in_order(
    dealer: Enumerator, lookups: Lookups, start: int, stop: int, space: Workspace, sums: Sums
) -> None:
    for first in range(start, stop, BLOCK):
        enumerate_deals(dealer, first, space)
        show_down(lookups, space, min(BLOCK, stop - first), switch(True), sums)
