"""Each player's share of the pot, before all the cards are out."""

from collections.abc import Iterable, Iterator
from contextlib import closing

import numpy as np

from handscore.arguments import true_or_false
from handscore.cards import Card, HandLike
from handscore.cards.card import CARDS
from handscore.combinatorics.arrays import Floats
from handscore.errors import InputError, option
from handscore.kernels.equity.showdown import LOW, SHARE, TIE, WEIGHT, WIN, Sums
from handscore.kernels.simd.threads import in_threads
from handscore.odds.engines import enumeration, preflop, sweep
from handscore.odds.engines.plans import QUICK, TOO_LONG, Plan, add, new_sums
from handscore.odds.engines.sampling import find_a_deal, sample, standard_errors
from handscore.odds.options import EquityOptions, Method, Progress, read_options
from handscore.odds.players import PlayerLike
from handscore.odds.shares import Combo, Equity
from handscore.odds.spot import Seat, Spot, check_weight, no_deal, read_spot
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
    spot = read_spot(players, board, dead, rules, by_combo=by_combo, by_card=by_card)
    return answer(spot, options)


def answer(spot: Spot, options: EquityOptions) -> Equity:
    plan = None if options.method == "sample" else _exact_plan(spot, options)
    if plan is None:
        sums, trials = sample(spot, options)
    else:
        sums = _carry_out(plan, spot, options)
        trials = round(sums.seats[0, WEIGHT])
    options.progress(1.0)
    return _result(spot, sums, trials, None if plan else options.seed)


def _exact_plan(spot: Spot, options: EquityOptions) -> Plan | None:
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


def _result(spot: Spot, sums: Sums, trials: int, seed: int | None) -> Equity:
    def listed(values: Floats) -> tuple[float, ...]:
        return tuple(values.clip(0, 1).tolist())

    means = sums.seats.T / sums.seats[:, WEIGHT]
    split = spot.game.split is not None
    return Equity(
        players=tuple(seat.text for seat in spot.seats),
        equity=listed(means[SHARE]),
        win=listed(means[WIN]),
        tie=listed(means[TIE]),
        stderr=listed(np.zeros(len(sums.seats)) if seed is None else standard_errors(sums.seats)),
        exact=seed is None,
        trials=trials,
        seed=seed,
        high=listed(means[SHARE] - means[LOW]) if split else None,
        low=listed(means[LOW]) if split else None,
        by_combo=_by_combo(spot, sums) if spot.by_combo else None,
        by_card=_by_card(spot, sums) if spot.by_card else None,
    )


def _by_combo(spot: Spot, sums: Sums) -> tuple[tuple[Combo, ...], ...]:
    """Combos that were never dealt are left out. Their cards are listed highest first."""
    total = float(sums.seats[0, WEIGHT])

    def combos(seat: Seat, start: int) -> Iterator[Combo]:
        found = sums.combos[start : start + len(seat.hands)].tolist()
        for hand, (weight, share) in zip(seat.hands.tolist(), found, strict=True):
            if weight:
                cards = tuple([CARDS[card] for card in sorted(hand, reverse=True)])
                yield Combo(cards, min(share / weight, 1.0), weight / total)

    return tuple(map(tuple, map(combos, spot.seats, spot.starts)))


def _by_card(spot: Spot, sums: Sums) -> dict[Card, tuple[float, ...]]:
    """Board cards are dealt as an unordered set, so each of them can count as the next card."""
    found = sums.cards
    return {
        Card(card): tuple((found[card, :, SHARE] / found[card, :, WEIGHT]).clip(0, 1).tolist())
        for card in np.flatnonzero(spot.copies).tolist()
        if found[card, 0, WEIGHT] > 0
    }
