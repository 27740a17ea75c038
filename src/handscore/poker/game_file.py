"""House games, from TOML files.

People keep these files, so whatever format 1 accepts must keep its meaning.
"""

import codecs
import tomllib
from dataclasses import fields, replace
from difflib import get_close_matches
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from handscore.cards import InputError, quote, whole_number
from handscore.cards.errors import printable, within
from handscore.poker.game import Game
from handscore.poker.games import look_up
from handscore.poker.ranking import Ranking

FORMAT = 1
MAX_BYTES = 16_000

GAME_KEYS = ("format", "base", *(field.name for field in fields(Game)))
RANKING_KEYS = tuple(field.name for field in fields(Ranking))
# TOML has no None, so false stands for it.
_OPTIONAL = {f.name for kind in (Game, Ranking) for f in fields(kind) if f.default is None}

Table: TypeAlias = dict[str, Any]


def load(path: str | PathLike[str]) -> Game:
    """The game in a file. Its name is the file's, unless the file gives another."""
    try:
        file = Path(path)
    except TypeError:
        raise InputError(
            f'A game file is a path such as "house.toml", not {quote(path)}.'
        ) from None
    with within(printable(str(file))):
        return _game({"name": printable(file.stem), **_parse(_read(file))})


def _read(file: Path) -> str:
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"I cannot read this game file ({cause}). Check the path.") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"A game file holds at most {MAX_BYTES:,} bytes, and this one has more.")
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if wide else ("utf-8-sig", "cp1252"):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise InputError("This is not a text file. Save the game as UTF-8.")


def _parse(text: str) -> Table:
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"This is not TOML: {printable(str(error))}. "
            'Write one setting to a line, with text in straight quotes: base = "holdem".'
        ) from None
    if not table:
        raise InputError('The file sets nothing. Start it with a line such as base = "holdem".')
    return table


def _game(table: Table) -> Game:
    if whole_number(table.get("format", FORMAT), "format", 1) > FORMAT:
        raise InputError(
            f"The file is in format {quote(table['format'])}, and this version of handscore reads "
            f"only format {FORMAT}. Upgrade handscore."
        )
    changes = _settings(table, GAME_KEYS, stray="Put it under [ranking] or [split].")
    changes.pop("format", None)
    with within("base"):
        base = look_up(changes.pop("base", "poker"))
    for key, ranking in (("ranking", base.ranking), ("split", base.split or Ranking())):
        if changes.get(key) is not None:
            with within(f"[{key}]"):
                changes[key] = _ranking(changes[key], ranking)
    return replace(base, **changes)


def _ranking(table: object, base: Ranking) -> Ranking:
    if not isinstance(table, dict):
        raise InputError(
            f"This must be a table, not {quote(table)}. Write it as a heading in brackets, with "
            "its settings on the lines below."
        )
    return replace(base, **_settings(table, RANKING_KEYS, stray="Put it above the first table."))


def _settings(table: Table, keys: tuple[str, ...], stray: str) -> Table:
    """A table's values, once its keys are checked. `stray` is advice for another table's key."""
    for key in table:
        if key in keys:
            continue
        if key in GAME_KEYS + RANKING_KEYS:
            raise InputError(f"{quote(key)} is in the wrong place. {stray}")
        nearest = get_close_matches(key.lower(), GAME_KEYS + RANKING_KEYS, n=1)
        guess = f'Did you mean "{nearest[0]}"? ' if nearest else ""
        raise InputError(f"I know no key called {quote(key)}. {guess}The keys: {', '.join(keys)}.")
    return {k: None if k in _OPTIONAL and value is False else value for k, value in table.items()}
