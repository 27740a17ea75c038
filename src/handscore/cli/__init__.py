"""The `handscore` command."""

import io
import os
import sys
from pathlib import Path

from handscore.cli.app import make_app


def main() -> None:
    if sys.stdout is None:  # It was closed before the command started.
        sys.stdout = Path(os.devnull).open("w")  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A console may lack any character.
    app = make_app(only=sys.argv[1] if len(sys.argv) > 1 else None)
    # A star is an unknown card, so Windows must not take it for a pattern of file names.
    app(prog_name="handscore", windows_expand_args=False)
