"""A pay table as arguments: its name or file, and any changes to its pays."""

from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from handscore.errors import InputError
from handscore.wording import quote

if TYPE_CHECKING:
    from handscore.draw.pay_table import PayTable

PaysOption = Annotated[
    str | None,
    typer.Option(
        "--pays",
        metavar="NAME|FILE",
        help='A pay table that "handscore paytable" lists, or one in a .toml file.',
    ),
]
PayOption = Annotated[
    list[str] | None,
    typer.Option("--pay", metavar="ROW=N", help='Change a pay, as in "flush=5". It may repeat.'),
]


def read_pay_table(name: str | None, changes: list[str] | None) -> "PayTable | None":
    """Only the command takes a path for a table. No other front end may open a file by name."""
    if name is None:
        if changes:
            raise InputError("--pay changes a pay table, and none is named.")
        return None
    from handscore.draw.pay_table import PayTable, with_pays

    table = PayTable.load(name) if name.lower().endswith(".toml") else PayTable.named(name)
    return with_pays(table, [*map(_new_pay, changes)]) if changes else table


def _new_pay(change: str) -> tuple[str, float]:
    row, _, amount = change.rpartition("=")
    with suppress(ValueError):
        if row:
            return row, float(amount)
    raise InputError(f'--pay takes a row and its pay, as in "full house=8", not {quote(change)}.')
