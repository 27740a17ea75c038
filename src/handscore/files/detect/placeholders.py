"""What people and programs write in place of a card that was not dealt, or not seen."""

import polars as pl

_GAP = r"""[\s,;|/\[\]()'"_.–—-]"""
_WORD = r"(?:0+|-1|[?*x]|no|none|nil|null|empty|false|nan|nat|n[/.]?a|#n/a|<na>|\\n|not[ _]dealt)"
# They end a cell, as in "0" or "Qh Jh 2c ?? ??". Polars matches this without backtracking.
_LAST = rf"(?i)(?:^{_GAP}*{_WORD}|{_GAP}+{_WORD}|[?*]|xx)(?:{_GAP}|{_WORD})*$"


def has_placeholders(texts: pl.Series) -> bool:
    return bool(texts.str.contains(_LAST).any())


def without_placeholders(texts: pl.Series) -> pl.Series:
    return texts.str.replace(_LAST, "")
