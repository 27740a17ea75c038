"""Pay tables, from TOML files.

People keep these files, so whatever format 1 accepts must keep its meaning.
"""

from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, TypeAlias

from handscore.draw.named import NAMED, letters_of, standard_name
from handscore.draw.rows import PayRow
from handscore.errors import InputError, within
from handscore.text.settings import SettingsFile, check_keys
from handscore.wording import did_you_mean, quote

PAY_TABLE_FILE = SettingsFile("pay table", "pays", 1, "casino.toml", 'base = "jacks-9/6"')

NewPays: TypeAlias = Sequence[tuple[str, float]]  # Rows by name, each with its pay.

_KEYS = ("format", "name", "base", "jokers", "wild", "pays", "rows")
_ROW_KEYS = tuple(field.name for field in fields(PayRow))


def read_settings(file: Path) -> dict[str, Any]:
    table = PAY_TABLE_FILE.read(file)
    check_keys(table, _KEYS, _ROW_KEYS, "Put it under [[rows]].")
    table.pop("format", None)
    with within("base"):
        base = NAMED[standard_name(table.pop("base"))] if "base" in table else {"rows": []}
    with within("[pays]"):
        rows = repaid(base["rows"], new_pays(table.pop("pays", {})))
    return base | table | {"rows": _with_rows(rows, table.get("rows", []))}


def new_pays(pays: object) -> NewPays:
    if not isinstance(pays, Mapping):
        raise InputError(
            f'New pays go by the row\'s name, as in {{"flush": 5}}, not {quote(pays)}.',
            option="pays",
        )
    return [(str(name), amount) for name, amount in pays.items()]


def repaid(rows: Sequence[PayRow], pays: NewPays) -> list[PayRow]:
    """The rows, with new pays for those that are named."""
    names, changed = [row.name for row in rows], {}
    for given, amount in pays:
        if (name := _row_name(given, names)) in changed:
            raise InputError(f"The row {quote(name)} has two new pays.", option="pays")
        changed[name] = amount
    return [replace(row, pays=changed.get(row.name, row.pays)) for row in rows]


def _row_name(given: str, names: Sequence[str]) -> str:
    """Case and punctuation matter only where they tell two rows apart."""
    alike = [given] if given in names else [n for n in names if letters_of(n) == letters_of(given)]
    if len(alike) > 1:
        either = " or ".join(map(quote, alike))
        raise InputError(f"{quote(given)} could be the row {either}. Write which.", option="pays")
    if not alike:
        by_letters = {letters_of(name): name for name in names}
        guess = did_you_mean(letters_of(given), by_letters, by_letters.__getitem__)
        raise InputError(
            f"The table has no row called {quote(given)}. {guess}"
            f"Its rows: {', '.join(names) or 'none'}.",
            option="pays",
        )
    return alike[0]


def _with_rows(base: list[PayRow], tables: object) -> list[PayRow]:
    """A file's rows join its base's, each above the first that pays less."""
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise InputError("Write each row under a heading of [[rows]], with two brackets.")
    rows = list(base)
    for number, table in enumerate(tables, 1):
        with within(f"row {number}"):
            row = _row(table)
            if any(row.name.casefold() == other.name for other in base):
                raise InputError(
                    f"The base has the row {quote(row.name)} already. Change its pay under [pays]."
                )
        lesser = (place for place, other in enumerate(rows) if other.pays < row.pays)
        rows.insert(next(lesser, len(rows)) if base else len(rows), row)
    return rows


def _row(table: dict[str, Any]) -> PayRow:
    """A row with no name is called by its category."""
    check_keys(table, _ROW_KEYS, _KEYS, "Put it above the first row.")
    name = table.get("name", table.get("category"))
    if name is None or "pays" not in table:
        raise InputError('It needs a name and its pay, such as name = "flush" and pays = 6.')
    return PayRow(**{"name": name} | table)
