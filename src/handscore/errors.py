"""The one error that bad input raises. It carries its place and its option as data."""

from collections.abc import Callable, Mapping
from types import TracebackType
from typing import NamedTuple, TypeAlias

Where: TypeAlias = dict[str, int | str]


class Option(NamedTuple):
    """An argument that a message names, any value to give it, and the library's words for that."""

    name: str
    value: str | int | None
    words: str


class Message(str):
    """Text that may name options. It reads as the library words it, and `+` keeps the options."""

    parts: tuple[str | Option, ...]

    def __new__(cls, *parts: str | Option) -> "Message":
        flat = [inner for part in parts for inner in getattr(part, "parts", [part])]
        words = (part.words if isinstance(part, Option) else part for part in flat)
        message = super().__new__(cls, "".join(words))
        message.parts = tuple(flat)
        return message

    def __add__(self, other: str) -> "Message":
        return Message(self, other)

    def __radd__(self, other: str) -> "Message":
        return Message(other, self)

    @property
    def options(self) -> list[Option]:
        return [part for part in self.parts if isinstance(part, Option)]

    def worded(self, words_for: Callable[[Option], str]) -> str:
        """The text in a front end's own words for each option, such as the command's flags."""
        return "".join(words_for(part) if isinstance(part, Option) else part for part in self.parts)


def option(name: str) -> Message:
    """An argument by its name: `trials` in the library, and `--trials` on the command line."""
    return Message(Option(name, None, name))


def keyword(name: str, value: str | int | None = None) -> Message:
    """An argument to pass: `on_error="keep"` in the library, and `--on-error keep` in a command."""
    shown = "" if value is None else f'"{value}"' if isinstance(value, str) else value
    return Message(Option(name, value, f"{name}={shown}"))


class InputError(ValueError):
    """Bad input. The message says what is wrong, where it is, and how to fix it.

    Attributes:
        where (dict[str, int | str]): The place of the fault, as far as it is known. The keys are
            `file`, `sheet`, `line`, `row`, `column`, `player`, `opponent`, `board`, `play`, `term`
            and `card`. The numbers are those in the message: rows of arrays and frames count from
            0, and the rest from 1.
        option (str | None): The argument that holds the fault or would fix it, such as `"board"`
            or `"trials"`. It is None for a fault in the hands themselves.

    Examples:
        >>> from handscore import compare
        >>> try:
        ...     compare(["As Ks", "Qd Qx"])
        ... except InputError as error:
        ...     error.where
        {'player': 2, 'card': 2}
    """

    def __init__(
        self,
        message: object = "",
        *more: object,
        where: Mapping[str, int | str] | None = None,
        option: str | None = None,
    ) -> None:
        # Plain text stays plain, since a file that keeps its bad rows may make an error for each.
        self._message = message if isinstance(message, Message) else str(message)
        self._cause = self._message
        super().__init__(str(message) if isinstance(message, Message) else message, *more)
        self.where: Where = dict(where or {})
        self.option = option
        if option is None and isinstance(message, Message) and message.options:
            self.option = message.options[0].name

    def to_dict(self) -> dict[str, object]:
        """The error as plain data, with the keys `message`, `where` and `option`."""
        return {"message": str(self), "where": dict(self.where), "option": self.option}


class NoticeWarning(UserWarning):
    """A warning that is logged as a notice too, so a front end that shows those can ignore it."""


def message_of(error: InputError) -> Message:
    """The whole message, with its options for a front end to word."""
    return Message(error._message)


def cause_of(error: InputError) -> Message:
    """The message without the places that were put in front of it."""
    return Message(error._cause)


def _changed(error: InputError, message: str, option: str | None, where: Where) -> InputError:
    changed = InputError(message, where=where | error.where, option=option or error.option)
    changed._cause = error._cause
    return changed


class Place:
    """Somewhere in the input. As a context, it puts itself in front of any error raised inside.

    `name` stands in a sentence, as "hand 2" or "the board" does. The rest is for the error's data.
    """

    def __init__(self, name: str, option: str | None = None, **where: int | str) -> None:
        self.name, self.option, self.where = name, option, where

    def __str__(self) -> str:
        return self.name

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        if isinstance(error, InputError):
            raise self.locate(error) from None

    def locate(self, error: InputError) -> InputError:
        """The error, with this place in front of its message and in its data."""
        return _changed(error, self.label + (": " + error._message), self.option, self.where)

    def error(self, message: str, **where: int | str) -> InputError:
        """An error at this place, whose message says so in words of its own."""
        return InputError(message, where=self.where | where, option=self.option)

    @property
    def label(self) -> str:
        return self.name[:1].upper() + self.name[1:]


class within(Place):
    """A place whose name is shown just as it is given, as that of a file or an argument must be."""

    @property
    def label(self) -> str:
        return self.name


class marked(Place):
    """A place that goes only into an error's data, for a message that names it already."""

    def __init__(self, option: str | None = None, **where: int | str) -> None:
        super().__init__("", option, **where)

    def locate(self, error: InputError) -> InputError:
        return _changed(error, error._message, self.option, self.where)
