"""GGPoker, whose layout is PokerStars' with a few more lines."""

from dataclasses import replace

from handscore.histories.replay import Replay
from handscore.histories.sites.grammar import Grammar, Patterns
from handscore.histories.sites.pokerstars import ACTIONS, ALL_IN, OTHERS, POKERSTARS

_ACTIONS: Patterns = {
    "posts missed blind {amount}" + ALL_IN: Replay.dead_blind,
    "Bet & Muck {amount}" + ALL_IN: Replay.put_in,
    "Bet & Muck folds": Replay.fold,
    r"Receives Cashout \({amount}\)": Replay.receive,
    r"Pays Cashout Risk \({amount}\)": Replay.repay,
    "Chooses to EV Cashout": None,
}
_OTHERS: Patterns = {"Cash Drop to Pot ?: total {amount}": Replay.add_house_money}

GGPOKER = replace(
    POKERSTARS,
    name="GGPoker",
    start=r"Poker Hand #\w",
    actions=Grammar({**ACTIONS, **_ACTIONS}),
    others=Grammar({**_OTHERS, **OTHERS}),
)
