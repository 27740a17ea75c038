"""Each player's share of the pot, before all the cards are out."""

from collections.abc import Iterable
from contextlib import closing

from handscore.arguments import true_or_false
from handscore.cards import HandLike
from handscore.kernels.equity.showdown import WEIGHT, Sums
from handscore.kernels.simd.threads import in_threads
from handscore.odds.engines.choice import exact_plan
from handscore.odds.engines.plans import Plan, add, new_sums
from handscore.odds.engines.sampling import sample
from handscore.odds.options import EquityOptions, Method, Progress, read_options
from handscore.odds.players import PlayerLike
from handscore.odds.quick import quick_answer
from handscore.odds.results import result_of
from handscore.odds.shares import Equity
from handscore.odds.spot import Spot, check_weight, no_deal, read_spot
from handscore.poker.game import Game, as_game


def equity(
    players: Iterable[PlayerLike],
    board: HandLike = (),
    *,
    dead: HandLike = (),
    game: str | Game = "holdem",
    method: Method = "auto",
    trials: int | None = None,
    stderr: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
    by_combo: bool = False,
    by_card: bool = False,
) -> Equity:
    """Find each player's average share of the pot, over all the ways that the deal can finish.

    Sampling stops at `trials` or `stderr`, whichever comes first. With neither, it stops at a
    standard error of 0.0001 or after about two seconds of work. They cap a sample and do not ask
    for one: only `method="sample"` does.

    Args:
        players: Two or more players. Each is a hand, part of a hand, `"random"`, a `Range`, or the
            text, list or mapping for one. Missing cards are dealt at random.
        board: The community cards so far.
        dead: Other cards that are out of the deck.
        game: A game, or its name.
        method: `"exact"` counts every deal, and `"sample"` deals at random (Monte Carlo). `"auto"`
            is exact when that is quick, whatever `trials` is. Without `trials` or `stderr`, it is
            always exact for heads-up hold'em.
        trials: The most deals to sample, if the answer is sampled.
        stderr: The standard error to reach for every player, such as 0.001.
        seed: Makes a sample repeatable, on any CPU and any number of threads.
        threads: How many threads to use. The default is one per core.
        progress: A function to call with the fraction done.
        by_combo: Whether to add the equity of each combo in each range.
        by_card: Whether to add the equities after each possible next board card.

    Returns:
        Each player's equity and chances to win and tie, and whether they are exact.

    Raises:
        InputError: If no deal is possible, or the work would take hours.

    Examples:
        >>> [round(share, 6) for share in equity(["AsKs", "QdQc"]).equity]
        [0.462145, 0.537855]
    """
    options = read_options(method, trials, stderr, seed, threads, progress)
    by_combo, by_card = true_or_false(by_combo, "by_combo"), true_or_false(by_card, "by_card")
    rules = as_game(game)
    if not (by_combo or by_card) and (found := quick_answer(players, board, dead, rules, options)):
        return found
    spot = read_spot(players, board, dead, rules, by_combo=by_combo, by_card=by_card)
    return answer(spot, options)


def answer(spot: Spot, options: EquityOptions) -> Equity:
    plan = None if options.method == "sample" else exact_plan(spot, options)
    if plan is None:
        sums, trials = sample(spot, options)
    else:
        sums = _carry_out(plan, spot, options)
        trials = round(sums.seats[0, WEIGHT])
    options.progress(1.0)
    players = tuple(seat.text for seat in spot.seats)
    return result_of(spot, players, sums, trials, None if plan else options.seed)


def _carry_out(plan: Plan, spot: Spot, options: EquityOptions) -> Sums:
    total, done = new_sums(spot), 0.0
    results = in_threads(lambda task: (task.fraction, task.run()), plan.tasks(), options.threads)
    with closing(results):
        for fraction, sums in results:
            add(total, sums)
            done += float(fraction)
            options.progress(min(done, 1.0))
    check_weight(spot, total.seats[0, WEIGHT])
    if not total.seats[0, WEIGHT]:
        raise no_deal()
    return total
