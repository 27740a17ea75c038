"""The commands, gathered, and what happens around any of them."""

import logging
import os
import pkgutil
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from handscore import InputError, __version__
from handscore.cli import commands
from handscore.cli.flags import flags_of, with_flags
from handscore.cli.mistakes import refuse_slips
from handscore.cli.options import examples
from handscore.cli.output import note, say
from handscore.errors import message_of

SYSTEM_FAULT, BAD_INPUT, CLOSED_PIPE = 1, 2, 141


def make_app() -> typer.Typer:
    # Without markup, help starts sooner and a user's text in a message stays text.
    app = typer.Typer(
        cls=_Commands,
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(
        epilog=examples(
            "count 9H 10D JD 10C",
            "rank Td Tc Th 7c 7d",
            'best "Ah Qd" "As Jc" --board "Ad 9s 7h 4c 2d"',
            "best --help",
        )
    )(_handscore)
    for module in pkgutil.iter_modules(commands.__path__):
        import_module(f"{commands.__name__}.{module.name}").register(app)
    return app


def _show_version(asked: bool) -> None:
    if asked:
        say(f"handscore {__version__}")
        sys.stdout.flush()
        raise typer.Exit


def _handscore(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Score, rank and explain hands of playing cards.

    Write cards as you like: As, 10h, H10, "jack of diamonds", or run together as AsKs10s.
    """


class _Commands(TyperGroup):
    """Runs every command, and --help and --version too, under `_plain_endings`."""

    flags: Collection[str] = ()  # Those of the command that is running.

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        with _plain_endings(self._worded):
            return super().parse_args(ctx, args)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        found = super().resolve_command(ctx, args)
        self.flags = flags_of(found[1])
        refuse_slips(*found[1:])
        return found

    def invoke(self, ctx: Any) -> None:
        with _plain_endings(self._worded), _notices_shown(self._worded):
            super().invoke(ctx)
            sys.stdout.flush()

    def _worded(self, message: object) -> str:
        return with_flags(message, self.flags)


@contextmanager
def _plain_endings(worded: Callable[[object], str]) -> Iterator[None]:
    """End without a traceback. Typer does so for Ctrl-C, with exit code 130."""
    try:
        yield
    except InputError as error:
        note(f"Error: {worded(message_of(error))}")
        raise typer.Exit(BAD_INPUT) from None
    except BrokenPipeError:
        _drop_output()
        raise typer.Exit(CLOSED_PIPE) from None
    except OSError as error:
        note(f"Error: {error}")
        _drop_output()
        raise typer.Exit(SYSTEM_FAULT) from None


def _drop_output() -> None:
    """Give up on output that cannot be written, or Python would complain of it on the way out."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def _notices_shown(worded: Callable[[object], str]) -> Iterator[None]:
    """Show what the library logs, such as the first compile, on standard error."""
    logger, handler = logging.getLogger("handscore"), logging.StreamHandler(sys.stderr)
    handler.setFormatter(_Notices(worded))
    level = logger.level
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)


class _Notices(logging.Formatter):
    def __init__(self, worded: Callable[[object], str]) -> None:
        super().__init__()
        self.worded = worded

    def format(self, record: logging.LogRecord) -> str:
        return record.getMessage() if record.args else self.worded(record.msg)
