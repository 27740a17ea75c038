"""`handscore paytable`."""

from typing import Annotated

import typer

from handscore.cli.declaring import add_command
from handscore.cli.options import JsonOption
from handscore.cli.output import say, say_json, say_table
from handscore.cli.pay_options import PayOption, read_pay_table

EXAMPLES = ("paytable", "paytable jacks-9/6", 'paytable jacks-9/6 --pay "royal flush=940"')


def register(app: typer.Typer) -> None:
    add_command(app, "paytable", paytable_command, examples=EXAMPLES)


def paytable_command(
    name: Annotated[
        str | None, typer.Argument(metavar="NAME|FILE", help="A named table, or a .toml file.")
    ] = None,
    *,
    pay: PayOption = None,
    as_json: JsonOption = False,
) -> None:
    """Find a video poker table's exact return under best play.

    With no argument, list the named tables.
    """
    from handscore.report.answers.paytable import PayTablesReport, return_table

    table = read_pay_table(name, pay)
    report = PayTablesReport() if table is None else table.analyse()
    if as_json:
        say_json(report)
    elif isinstance(report, PayTablesReport):
        say_table(report.table())
    else:
        say_table(return_table(report))
        say(str(report))
