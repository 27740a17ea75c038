"""House games, from TOML files.

People keep these files, so whatever format 1 accepts must keep its meaning.
"""

import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import Field, fields, replace
from os import PathLike
from pathlib import Path
from typing import Any

from handscore.arguments import whole_number
from handscore.errors import InputError, within
from handscore.poker.game.named import NAMED, Settings, standard_name
from handscore.poker.ranking import Ranking
from handscore.text.encodings import decode
from handscore.wording import did_you_mean, is_one_line, printable, quote

FORMAT = 1
MAX_BYTES = 16_000

RANKING_KEYS = tuple(field.name for field in fields(Ranking))


@contextmanager
def in_game_file(path: str | PathLike[str]) -> Iterator[Path]:
    """Add the file's name to any error. Its option is `game`, since a key is not an argument."""
    try:
        file = Path(path)
    except TypeError:
        raise InputError(
            f'A game file is a path such as "house.toml", not {quote(path)}.', option="game"
        ) from None
    try:
        yield file
    except InputError as error:
        name = printable(str(file))
        raise InputError(f"{name}: {error}", where={"file": name}, option="game") from None


def read_settings(file: Path, game_fields: Sequence[Field[Any]]) -> Settings:
    """The settings of the game in a file. Its name is the file's, unless the file gives another."""
    name = file.stem if is_one_line(file.stem) else printable(file.stem)
    table = {"name": name, **_parse(_read(file))}
    _check_format(table)
    game_keys = ("format", "base", *(field.name for field in game_fields))
    _check_keys(table, game_keys, RANKING_KEYS, "Put it under [ranking] or [split].")
    changes = _with_nones(table, game_fields)
    changes.pop("format", None)
    with within("base"):
        base = NAMED[standard_name(changes.pop("base", "poker"))]
    for key in ("ranking", "split"):
        if changes.get(key) is not None:
            with within(f"[{key}]"):
                changes[key] = _ranking(changes[key], base.get(key, Ranking()), game_keys)
    return base | changes


def _read(file: Path) -> str:
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"I cannot read this game file ({cause}). Check the path.") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"A game file holds at most {MAX_BYTES:,} bytes, and this one has more.")
    try:
        return decode(data)
    except UnicodeError:
        raise InputError("This is not a text file. Save the game as UTF-8.") from None


def _parse(text: str) -> Settings:
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        advice = 'Write one setting to a line, with text in straight quotes: base = "holdem".'
        if "\xa0" in text:  # It comes along with text from a web page, and looks like a space.
            advice += " Outside quotes, retype each no-break space as a plain one."
        raise InputError(f"This is not TOML: {printable(str(error))}. {advice}") from None
    if not table:
        raise InputError('The file sets nothing. Start it with a line such as base = "holdem".')
    return table


def _check_format(table: Settings) -> None:
    if whole_number(table.get("format", FORMAT), "format", 1) > FORMAT:
        raise InputError(
            f"The file is in format {quote(table['format'])}, and this version of handscore reads "
            f"only format {FORMAT}. Upgrade handscore."
        )


def _ranking(table: object, base: Ranking, game_keys: Sequence[str]) -> Ranking:
    if not isinstance(table, dict):
        raise InputError(
            f"This must be a table, not {quote(table)}. Write it as a heading in brackets, with "
            "its settings on the lines below."
        )
    _check_keys(table, RANKING_KEYS, game_keys, "Put it above the first table.")
    return replace(base, **_with_nones(table, fields(Ranking)))


def _check_keys(table: Settings, keys: Sequence[str], others: Sequence[str], advice: str) -> None:
    """Refuse unknown keys. A key in `others` belongs in another table, and gets the `advice`."""
    for key in table:
        if key in others and key not in keys:
            raise InputError(f"{quote(key)} is in the wrong place. {advice}")
        if key not in keys:
            guess = did_you_mean(key.lower(), [*keys, *others])
            raise InputError(
                f"I know no key called {quote(key)}. {guess}The keys: {', '.join(keys)}."
            )


def _with_nones(table: Settings, known: Sequence[Field[Any]]) -> Settings:
    """TOML has no None, so false stands for it in the fields that may be None."""
    optional = {field.name for field in known if field.default is None}
    return {
        key: None if key in optional and value is False else value for key, value in table.items()
    }
