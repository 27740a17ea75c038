"""Mistakes on the command line that Typer would accept, and that would change the question."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from handscore.cards import parse_cards
from handscore.cli.output import note
from handscore.errors import InputError
from handscore.wording import quote

_SHARED_CARDS = ("--board", "--dead")


def refuse_mistakes(command: Any, arguments: list[str]) -> None:
    """Check the arguments that follow a command's name, before Typer parses them."""
    words = list(takewhile(lambda word: word != "--", arguments))  # No option follows "--".
    subcommands = getattr(command, "commands", {})
    if words and words[0] in subcommands:
        command = subcommands[words[0]]
    for option in getattr(command, "params", ()):
        if option.param_type_name != "option" or option.is_flag:
            continue
        if not option.multiple:
            _refuse_repeat(option.opts, words)
        if option.opts[0] in _SHARED_CARDS and option.metavar == "CARDS":
            _refuse_loose_cards(option.opts[0], words)


def note_single_cards(hands: Sequence[str]) -> None:
    if len(hands) > 1 and all(map(_is_card, hands)):
        note('Each card is taken as a hand of its own. Put quotes around a hand: "Ah Qd".')


def _refuse_repeat(flags: list[str], words: list[str]) -> None:
    """Only the last would count."""
    uses = [word for word in words if word.partition("=")[0] in flags]
    if len(uses) > 1:
        raise InputError(f"{flags[0]} is given more than once. Keep one.")


def _refuse_loose_cards(flag: str, words: list[str]) -> None:
    """In `--board 2h 7h 9c`, the flag takes one card and the others would pass for players."""
    for place, word in enumerate(words[:-2]):
        if word != flag:
            continue
        value = words[place + 1]
        loose = list(takewhile(_is_card, words[place + 2 :]))
        hands_came_first = not words[0].startswith("-")
        if loose and (hands_came_first or _is_card(value)):
            raise InputError(
                f"{flag} takes one argument, so put quotes around its cards: "
                f"{flag} {quote(' '.join([value, *loose]))}. If {quote(loose[0])} belongs to a "
                f"hand, put it before {flag}."
            )


def _is_card(word: str) -> bool:
    try:
        return not word.startswith("-") and len(parse_cards(word)) == 1
    except InputError:
        return False
