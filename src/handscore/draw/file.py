"""Pay tables, from TOML files.

People keep these files, so whatever format 1 accepts must keep its meaning.
"""

from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from handscore.draw.named import NAMED, letters_of, standard_name
from handscore.draw.rows import PayRow
from handscore.errors import InputError, within
from handscore.poker.ranking import STANDARD
from handscore.text.settings import SettingsFile, check_keys
from handscore.wording import did_you_mean, quote

PAY_TABLE_FILE = SettingsFile("pay table", "pays", 1, "casino.toml", 'base = "jacks-9/6"')

_KEYS = ("format", "name", "base", "jokers", "wild", "pays", "rows")
_ROW_KEYS = tuple(field.name for field in fields(PayRow))


def read_settings(file: Path) -> dict[str, Any]:
    table = PAY_TABLE_FILE.read(file)
    check_keys(table, _KEYS, _ROW_KEYS, "Put it under [[rows]].")
    table.pop("format", None)
    with within("base"):
        base = NAMED[standard_name(table.pop("base"))] if "base" in table else {"rows": []}
    with within("[pays]"):
        rows = repaid(base["rows"], table.pop("pays", {}))
    return base | table | {"rows": _with_rows(rows, table.get("rows", []))}


def repaid(rows: Sequence[PayRow], pays: object) -> list[PayRow]:
    """The rows, with new pays for those that are named."""
    if not isinstance(pays, Mapping):
        raise InputError(
            f'New pays go by the row\'s name, as in {{"flush": 5}}, not {quote(pays)}.',
            option="pays",
        )
    names, changed = {letters_of(row.name): row.name for row in rows}, {}
    for name, amount in pays.items():
        if (letters := letters_of(str(name))) not in names:
            guess = did_you_mean(letters, names, names.__getitem__)
            raise InputError(
                f"The table has no row called {quote(name)}. {guess}"
                f"Its rows: {', '.join(names.values()) or 'none'}.",
                option="pays",
            )
        if names[letters] in changed:
            raise InputError(f"The row {quote(names[letters])} has two new pays.", option="pays")
        changed[names[letters]] = amount
    return [replace(row, pays=changed.get(row.name, row.pays)) for row in rows]


def _with_rows(base: list[PayRow], tables: object) -> list[PayRow]:
    """A file's rows join its base's, each above the first that pays less."""
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise InputError("Write each row under a heading of [[rows]], with two brackets.")
    rows = list(base)
    for number, table in enumerate(tables, 1):
        with within(f"row {number}"):
            row = _row(table)
        lesser = (place for place, other in enumerate(rows) if other.pays < row.pays)
        rows.insert(next(lesser, len(rows)) if base else len(rows), row)
    return rows


def _row(table: dict[str, Any]) -> PayRow:
    """A row that is named for a category needs no `category`, and the other way round."""
    check_keys(table, _ROW_KEYS, _KEYS, "Put it above the first row.")
    name = table.get("name", table.get("category"))
    if name is None or "pays" not in table:
        raise InputError('It needs a name and its pay, such as name = "flush" and pays = 6.')
    implied = {"category": name.lower()} if str(name).lower() in STANDARD else {}
    if not (implied or table.keys() - {"name", "pays"}):
        raise InputError(f'{quote(name)} would fit every hand. Give its category, such as "pair".')
    return PayRow(**implied | {"name": name} | table)
