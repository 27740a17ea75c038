"""Declaring a command, whose options may come in groups.

A group is a dataclass whose fields are options. A command takes it as one parameter, and the user
sees each field as a flag, in that place in the help:

    @dataclass(frozen=True)
    class PageOptions:
        width: Annotated[int, typer.Option("--width")] = 80

    def show(name: str, *, page: PageOptions) -> None: ...
"""

from collections.abc import Callable, Sequence
from dataclasses import fields, is_dataclass
from inspect import Parameter, Signature, signature
from typing import Any

import typer


def add_command(
    app: typer.Typer, name: str, function: Callable[..., None], *, examples: Sequence[str]
) -> None:
    """The function's docstring is the command's help, which ends with the examples."""
    app.command(name, help=function.__doc__, epilog=examples_text(examples))(_ungrouped(function))


def examples_text(examples: Sequence[str]) -> str:
    """Each example is what follows the word "handscore"."""
    lines = [f"  handscore {example}" for example in examples]
    return "\n".join(["\b", "Examples:", *lines])  # \b stops Typer from rewrapping them.


def _ungrouped(function: Callable[..., None]) -> Callable[..., None]:
    """The function as Typer needs it, with one parameter per option."""
    groups: dict[str, Any] = {}
    parameters: list[Parameter] = []
    for name, parameter in signature(function).parameters.items():
        if is_dataclass(parameter.annotation):
            groups[name] = parameter.annotation
            parameters += signature(groups[name]).parameters.values()
        else:
            parameters.append(parameter)

    def run(**values: Any) -> None:
        gathered = {}
        for name, group in groups.items():
            members = {field.name: values.pop(field.name) for field in fields(group)}
            gathered[name] = group(**members)
        function(**values, **gathered)

    by_keyword = [parameter.replace(kind=Parameter.KEYWORD_ONLY) for parameter in parameters]
    run.__signature__ = Signature(by_keyword)  # type: ignore[attr-defined]
    return run
