"""JSON, and lists and mappings as Python prints them.

Python's text is turned into JSON, since its own parser can crash or warn on deep or odd text.
"""

import json
import re
from contextlib import suppress
from typing import Any

from handscore.errors import InputError
from handscore.wording import quote

_OPENING = re.compile(r"\s*+(?:[\[{(]|dict_items\()")
_STRING = r"""(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')"""
_PYTHON = re.compile(
    rf"""(?P<string>{_STRING})
      | (?:Card|Decimal|np\.\w{{1,9}})\((?P<wrapped>{_STRING}|[-+.\w]++)\)
      | (?P<unclosed>['"].*)
      | ,(?=\s*+[\])}}]) | [()] | True | False | None""",
    re.VERBOSE,
)
_ITEMS = re.compile(r"\A\s*+dict_items\((.*)\)\s*+\Z", re.DOTALL)
_AS_JSON = {"(": "[", ")": "]", ",": "", "True": "true", "False": "false", "None": "null"}
_SURELY_JSON = re.compile(rf"\s*+(?:\[[\s\[{{(]*+{_STRING}|\{{\s*+{_STRING}\s*+:)")
_PLAIN_LIST = re.compile(r"(\s*+)\[([^\[\]]*+)\]\s*+")
_ONLY_NUMBERS = re.compile(r"[\s,.0-9]++")


def read_literal(text: str) -> list[Any] | dict[str, Any] | None:
    """The list or mapping that a text spells, if it is one with some quoted text in it."""
    if not _OPENING.match(text) or not ('"' in text or "'" in text):
        return None
    for spelling in (str, _as_json):
        try:
            value = json.loads(spelling(text), object_pairs_hook=_mapping)
        except InputError:
            raise
        except (ValueError, RecursionError):
            continue
        return value if isinstance(value, list | dict) else None
    return None


def without_brackets(text: str) -> str:
    """The terms of a list that is no literal, as when a shell has eaten its quotes: [AA, AKs].

    Numbers alone stay as they are, since [43, 47] could be card codes.
    """
    if (match := _PLAIN_LIST.fullmatch(text)) and not _ONLY_NUMBERS.fullmatch(match[2]):
        return f"{match[1]} {match[2]}"
    return text


def check_not_broken(text: str) -> None:
    """Word the error for text that starts as a literal, and is neither that nor terms."""
    if not _SURELY_JSON.match(text):
        return
    where = {}
    with suppress(RecursionError, ValueError):
        try:
            json.loads(_as_json(text))
        except json.JSONDecodeError as error:
            where = {"line": error.lineno}
    place = f" at line {where['line']}" if where else ""
    raise InputError(
        f"{quote(text.strip())} starts as a list or a mapping, but cannot be read{place}. "
        "Check its quotes, commas and brackets.",
        where=where,
    )


def _as_json(text: str) -> str:
    return _PYTHON.sub(_piece_as_json, _ITEMS.sub(r"\1", text))


def _piece_as_json(match: re.Match[str]) -> str:
    piece = match["string"] or match["wrapped"] or match[0]
    if piece.startswith("'") and not match["unclosed"]:
        return json.dumps(piece[1:-1].replace("\\'", "'").replace("\\n", "\n"))
    return _AS_JSON.get(piece, piece)


def _mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON would keep the last of two values without a word."""
    mapping: dict[str, Any] = {}
    for key, value in pairs:
        if mapping.setdefault(key, value) is not value and mapping[key] != value:
            raise InputError(f"{quote(key)} appears twice, with different values. Keep one.")
    return mapping
