"""The `handscore` command."""

import io
import sys

from handscore.cli.app import make_app


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A console may lack any character.
    # A star is an unknown card, so Windows must not take it for a pattern of file names.
    make_app()(prog_name="handscore", windows_expand_args=False)
