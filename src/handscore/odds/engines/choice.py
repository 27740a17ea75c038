"""Whether an equity is exact or sampled, and which exact engine is best for it."""

from handscore.errors import InputError, option
from handscore.odds.engines import enumeration, preflop, sweep
from handscore.odds.engines.plans import QUICK, TOO_LONG, Plan
from handscore.odds.engines.sampling import find_a_deal
from handscore.odds.options import EquityOptions
from handscore.odds.spot import Spot


def exact_plan(spot: Spot, options: EquityOptions) -> Plan | None:
    """The cheapest exact plan, or None to sample.

    "auto" is exact if that takes about two seconds or less. Two players with two cards each are
    exact however long it takes, unless `trials` or `stderr` is given.
    """
    sweeping = sweep.plan(spot)
    plans = enumeration.plan(spot), preflop.plan(spot), sweeping
    plan = min(filter(None, plans), key=lambda plan: plan.work)
    if options.method == "auto":
        heads_up = sweeping is not None and len(spot.seats) == 2  # As in hold'em.
        unlimited = options.trials is None and options.stderr is None
        return plan if plan.work <= QUICK or (heads_up and unlimited) else None
    if plan.work > QUICK and not spot.deal_found:
        find_a_deal(spot, options)
    if plan.work > TOO_LONG:
        raise InputError(
            "An exact answer would take hours or more. Use "
            + option("method")
            + ' "sample" or "auto", or give more of the cards.'
        )
    return plan
