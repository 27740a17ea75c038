"""What people and programs write in place of a card that was not dealt, or not seen."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import polars as pl

END_SEARCHED = 100  # Characters. A round number, with room for a whole board of placeholders.

_GAP = r"""[\s,;|/\[\]()<>'"_.–—-]"""
_WORD = (
    r"(?:0|-1|[?*x🂠]|none|nil|null|empty|blank|missing|unknown|undefined|false|fold(?:ed)?"
    r"|no(?:[ _](?:cards?|board|flop|turn|river))?|not[ _]dealt"
    r"|nan|nat|n[/.]?a|#n/a|\\n|na_character|character\(0)"
)
# They end a cell, as in "0" or "Qh Jh 2c ?? ??". Polars matches this without backtracking.
_LAST = rf"(?i)(?:^{_GAP}*{_WORD}|{_GAP}+{_WORD}|[?*]|xx)(?:{_GAP}|{_WORD})*$"


def has_placeholders(texts: "pl.Series") -> bool:
    return bool(texts.str.contains(_LAST).any())


def without_placeholders(texts: "pl.Series") -> "pl.Series":
    return texts.str.replace(_LAST, "")


def before_placeholders(text: str) -> str:
    """`without_placeholders` for one text. Python does backtrack, so only its end is searched."""
    found = re.compile(_LAST).search(text, max(0, len(text) - END_SEARCHED))
    return text[: found.start()] if found else text
