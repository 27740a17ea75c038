"""Hands and ranges as arguments: text, or @FILE."""

import os
from collections.abc import Sequence

from handscore.errors import InputError
from handscore.poker.game import Game
from handscore.ranges.range import Range
from handscore.wording import quote

FROM_FILE = "@"


def read_players(arguments: Sequence[str], game: Game) -> list[str | Range]:
    """Each file is read once, since standard input or a pipe cannot be read again."""
    read = {argument: _read_player(argument, game) for argument in dict.fromkeys(arguments)}
    return [read[argument] for argument in arguments]


def read_range(arguments: Sequence[str], game: Game) -> Range:
    """Several arguments are the terms of one range, written without quotes around them."""
    read = read_players(arguments, game)
    if len(read) == 1 and isinstance(read[0], Range):
        return read[0]
    if any(isinstance(each, Range) for each in read):
        raise InputError("A file is a whole range. Give it alone, or put the other terms in it.")
    return Range(" ".join(arguments), game=game)


def _read_player(argument: str, game: Game) -> str | Range:
    if argument == FROM_FILE:
        raise InputError(f"{FROM_FILE} needs a file's name right after it, as in @open.txt.")
    if argument.startswith(FROM_FILE):
        # Path.expanduser would raise for a name such as "~nobody".
        path = os.path.expanduser(argument.removeprefix(FROM_FILE))  # noqa: PTH111
        return Range.load(path, game=game)
    if argument.lower().endswith((".txt", ".csv", ".tsv")):
        raise InputError(f"{quote(argument)} looks like a file. To read it, put @ before its name.")
    return argument
