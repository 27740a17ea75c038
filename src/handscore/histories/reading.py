"""Hands from hand histories, one at a time."""

import warnings
from collections.abc import Iterator
from decimal import Context, localcontext
from typing import Literal, TypeAlias

from handscore.errors import InputError, NoticeWarning, option
from handscore.histories.closing import close
from handscore.histories.cutting import HandText
from handscore.histories.model import History, Unread, identity
from handscore.histories.sites import SITES, phh, pokernow
from handscore.histories.sources import HistorySource, find_inputs, hand_texts
from handscore.wording import quote

OnError: TypeAlias = Literal["stop", "keep"]

EXACT = Context(prec=40)  # Whatever a program has set for its own decimals.


def read_histories(source: HistorySource, *, on_error: OnError = "stop") -> Iterator[History]:
    """Read the hands in some hand histories, one at a time. A hand that comes twice is given once.

    The site is known by the content: PokerStars, GGPoker, Winamax, Ignition and Bovada, Winning,
    888, PokerNow or PHH.

    Args:
        source: A file, a folder, a glob, an open binary file, or a list of those. Files may be
            zipped or gzipped. `"-"` is standard input.
        on_error: `"stop"` raises `InputError` at a hand that cannot be read. `"keep"` warns of it,
            with its file, line and reason, and goes on.
    """
    check_on_error(on_error)
    return _each_once(hand_texts(find_inputs(source)), on_error)


def check_on_error(on_error: object) -> None:
    if on_error not in ("stop", "keep"):
        raise InputError(option("on_error") + f' must be "stop" or "keep", not {quote(on_error)}.')


def _each_once(texts: Iterator[HandText | Unread], on_error: OnError) -> Iterator[History]:
    seen = set()
    for text in texts:
        hand = read_hand(text)
        if isinstance(hand, Unread):
            if on_error == "stop":
                raise refusal(hand)
            warnings.warn(str(refusal(hand)), NoticeWarning, stacklevel=2)
        elif (key := hash(identity(hand))) not in seen:
            seen.add(key)
            yield hand


def read_hand(found: HandText | Unread) -> History | Unread:
    if isinstance(found, Unread):
        return found
    file, line, name, text = found
    try:
        with localcontext(EXACT):
            if name == phh.NAME:
                return close(phh.read(text), name, phh.ACCOUNTING, file, line)
            return close(SITES[name].read(text), name, SITES[name].accounting, file, line)
    except InputError as error:
        has_own_lines = name != pokernow.POKERNOW.name
        return Unread(file, line + int(error.where.get("line", 0)) * has_own_lines, str(error))


def refusal(unread: Unread) -> InputError:
    file, line, reason = unread
    return InputError(f"{file}, line {line}: {reason}", where={"file": file, "line": line})
