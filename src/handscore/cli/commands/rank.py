"""`handscore rank`."""

from typing import Annotated

import typer

from handscore.cli.declaring import add_command
from handscore.cli.options import BoardOption, JsonOption, RankGameOptions
from handscore.cli.output import announce, say, say_json, say_table

EXAMPLES = (
    "rank Td Tc Th 7c 7d",
    'rank Ah Qd --board "Ad 9s 7h 4c 2d"',
    "rank 8c 6d 4h 2s As Kd Kc --game razz",
    "rank As Ks Qs Js Jk --jokers 1",
)


def register(app: typer.Typer) -> None:
    add_command(app, "rank", rank_command, examples=EXAMPLES)


def rank_command(
    cards: Annotated[list[str], typer.Argument(metavar="CARDS", help="One hand.")],
    *,
    board: BoardOption = None,
    rules: RankGameOptions,
    as_json: JsonOption = False,
) -> None:
    """Name a poker hand and the cards that play.

    With a board, it adds the name that players use, such as top pair, and any draws.

    Of two hands in one game, the higher strength wins. Without --game, --board or --decks, the
    hand may come from as many decks as its cards need.
    """
    from handscore.report.answers.rank import rank_report

    game, any_decks = rules.to_game(), rules.any_decks(board)
    report = rank_report(" ".join(cards), board or (), game=game, any_decks=any_decks)
    announce(report.notice())
    if as_json:
        say_json(report)
    else:
        say_table(report.table())
        if text := report.label_text():
            say(text)
