"""The `handscore` command."""

import io
import os
import sys
from pathlib import Path

from handscore.cli.app import make_app


def main() -> None:
    sys.stdout = sys.stdout or Path(os.devnull).open("w")  # noqa: SIM115 (None if it was closed)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A console may lack any character.
    # A star is an unknown card, so Windows must not take it for a pattern of file names.
    make_app()(prog_name="handscore", windows_expand_args=False)
