"""House games, from TOML files.

People keep these files, so whatever format 1 accepts must keep its meaning.
"""

from collections.abc import Sequence
from dataclasses import Field, fields, replace
from pathlib import Path
from typing import Any

from handscore.errors import InputError, within
from handscore.poker.game.named import NAMED, Settings, standard_name
from handscore.poker.ranking import Ranking
from handscore.text.settings import SettingsFile, check_keys
from handscore.wording import quote

GAME_FILE = SettingsFile("game", "game", 1, "house.toml", 'base = "holdem"')

RANKING_KEYS = tuple(field.name for field in fields(Ranking))


def read_settings(file: Path, game_fields: Sequence[Field[Any]]) -> Settings:
    table = GAME_FILE.read(file)
    game_keys = ("format", "base", *(field.name for field in game_fields))
    check_keys(table, game_keys, RANKING_KEYS, "Put it under [ranking] or [split].")
    changes = _with_nones(table, game_fields)
    changes.pop("format", None)
    with within("base"):
        base = NAMED[standard_name(changes.pop("base", "poker"))]
    for key in ("ranking", "split"):
        if changes.get(key) is not None:
            with within(f"[{key}]"):
                changes[key] = _ranking(changes[key], base.get(key, Ranking()), game_keys)
    return base | changes


def _ranking(table: object, base: Ranking, game_keys: Sequence[str]) -> Ranking:
    if not isinstance(table, dict):
        raise InputError(
            f"This must be a table, not {quote(table)}. Write it as a heading in brackets, with "
            "its settings on the lines below."
        )
    check_keys(table, RANKING_KEYS, game_keys, "Put it above the first table.")
    return replace(base, **_with_nones(table, fields(Ranking)))


def _with_nones(table: Settings, known: Sequence[Field[Any]]) -> Settings:
    """TOML has no None, so false stands for it in the fields that may be None."""
    optional = {field.name for field in known if field.default is None}
    return {
        key: None if key in optional and value is False else value for key, value in table.items()
    }
