import re
from dataclasses import dataclass
from typing import Annotated

import pytest
import typer
from typer.testing import CliRunner

from handscore.cli.declaring import add_command


@dataclass(frozen=True)
class Page:
    width: Annotated[int, typer.Option("--width")] = 80
    fonts: Annotated[list[str] | None, typer.Option("--font")] = None


@dataclass(frozen=True)
class WidePage(Page):
    width: Annotated[int, typer.Option("--width")] = 132


def run(function, *arguments):
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    add_command(app, "show", function, examples=["show x --width 5"])
    return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout


def test_a_group_arrives_as_one_value():
    def show(name: str, *, page: Page):
        print(name, page)

    assert run(show, "x") == "x Page(width=80, fonts=None)\n"
    assert run(show, "x", "--width=5", "--font=a", "--font=b") == f"x {Page(5, ['a', 'b'])}\n"


def test_help_has_a_group_in_its_place_with_a_subclass_s_defaults():
    def show(*, first: int = 1, page: WidePage, last: int = 2):
        """Show it."""

    text = run(show, "--help")
    options, _, examples = text.partition("Examples:")
    assert re.findall(r"--(\w+)", options) == ["first", "width", "font", "last", "help"]
    assert "Show it." in options
    assert "default: 132" in options
    assert examples.strip() == "handscore show x --width 5"


def test_two_options_cannot_share_a_name():
    def show(*, width: int = 1, page: Page): ...

    with pytest.raises(ValueError, match="duplicate parameter name: 'width'"):
        run(show)
