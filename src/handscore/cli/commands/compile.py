"""`handscore compile`."""

from dataclasses import replace
from typing import Annotated

import typer

from handscore.cli.declaring import add_command
from handscore.cli.options import GameOptions, JsonOption
from handscore.cli.output import note, say, say_json
from handscore.poker.game import GAMES, Game

EXAMPLES = (
    "compile",
    "compile holdem omaha8 house.toml",
    "compile holdem --jokers 1",
    "compile --all",
)


def register(app: typer.Typer) -> None:
    add_command(app, "compile", compile_command, examples=EXAMPLES)


def compile_command(
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[GAMES]", help="Names or .toml files. By default, holdem."),
    ] = None,
    *,
    every: Annotated[bool, typer.Option("--all", help="Add every named game.")] = False,
    rules: GameOptions,
    as_json: JsonOption = False,
) -> None:
    """Compile now all that some games can need.

    The code is for this CPU, and is kept on disk, so that no later run waits for the compiler.
    """
    given = [
        *(names or ()),
        *([] if rules.game is None else [rules.game]),
        *(GAMES if every else ()),
    ]
    games = [*dict.fromkeys(replace(rules, game=name).to_game() for name in given or ["holdem"])]
    for game in games:
        _compile(game)
        note(f"Ready: {game}.")

    from handscore.report.answers.compile import compile_report

    report = compile_report(games)
    if as_json:
        say_json(report)
    else:
        say(str(report))


def _compile(game: Game) -> None:
    from handscore.cli.progress import run_with_progress
    from handscore.warming import warm_up

    run_with_progress("Compiling", lambda progress: warm_up(game, progress=progress))
