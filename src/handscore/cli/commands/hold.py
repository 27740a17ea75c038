"""`handscore hold`."""

from typing import Annotated

import typer

from handscore.cli.declaring import add_command
from handscore.cli.options import DeadOption, GameOptions, JsonOption
from handscore.cli.output import say, say_json, say_table
from handscore.cli.pay_options import PayOption, PaysOption, read_pay_table

EXAMPLES = (
    "hold Qd 9c 8d Ac Ad --pays jacks-9/6",
    'hold 2c 2d 2h 9s 9d --pays deuces-full-pay --kept "2c 2d 2h 9s 9d"',
    "hold 7c 5d 4h 2s Kd --game 2-7",
    "hold Ah Kh 9h 4h 9c",
)


def register(app: typer.Typer) -> None:
    add_command(app, "hold", hold_command, examples=EXAMPLES)


def hold_command(
    cards: Annotated[list[str], typer.Argument(metavar="CARDS", help="All that you were dealt.")],
    *,
    pays: PaysOption = None,
    pay: PayOption = None,
    kept: Annotated[
        str | None,
        typer.Option("--kept", metavar="CARDS", help='Your hold, or "none", to see what it cost.'),
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="List every hold.")] = False,
    dead: DeadOption = "",
    rules: GameOptions,
    as_json: JsonOption = False,
) -> None:
    """Say which cards to keep, looking one draw ahead.

    With --pays it plays video poker. Without it, the game is five-card draw unless --game names
    another, such as 2-7, a-5 or badugi.
    """
    from handscore.report.answers.hold import USUAL_HOLDS, hold_report

    game = None if rules == GameOptions() else rules.to_game()
    table = read_pay_table(pays, pay)
    report = hold_report(" ".join(cards), pays=table, game=game, dead=dead, kept=kept)
    if as_json:
        say_json(report)
        return
    say(report.headline())
    say_table(report.table(None if every else USUAL_HOLDS))
    if verdict := report.verdict():
        say(("* ", *verdict))
    say()
    say_table(report.chances_table())
