"""The library's messages name arguments. Here they become the flags of the command in hand."""

from collections.abc import Collection
from typing import Any

from handscore.errors import Message, Option

# The arguments whose flags have other names.
RENAMED = {"contributions": "chips", "destination": "output", "extra_boards": "board"}
# The arguments that advice may name though the command in hand has no such flag.
ELSEWHERE = {"name": "@FILE#NAME", "by_card": "--by-card"}


def flags_of(command: Any) -> set[str]:
    """The flags of a command, and of any commands within it."""
    own = {flag for parameter in command.params for flag in parameter.opts}
    return own.union(*map(flags_of, getattr(command, "commands", {}).values()))


def with_flags(message: object, flags: Collection[str]) -> str:
    """An argument that has no flag keeps the library's words."""

    def words_for(option: Option) -> str:
        flag = "--" + RENAMED.get(option.name, option.name).replace("_", "-")
        if flag not in flags:
            return ELSEWHERE.get(option.name, option.words)
        if option.value is None:
            return flag
        needs_quotes = " " in str(option.value)
        return f'{flag} "{option.value}"' if needs_quotes else f"{flag} {option.value}"

    return message.worded(words_for) if isinstance(message, Message) else str(message)
