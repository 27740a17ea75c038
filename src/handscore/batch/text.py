"""Card codes from many texts at once."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from handscore.cards import MAX_CARDS, NO_CARD, parse_cards
from handscore.combinatorics.arrays import Bytes
from handscore.errors import InputError
from handscore.kernels.evaluate.parsing import END, UNREAD, read_rows, spelling_tree

CHUNK = 1 << 15  # Texts per chunk. Their 700 kB stay in the CPU's cache between steps.
_USUAL_WIDTH = 7  # A hold'em hand with its board. Any other width costs a second pass.

Faults = dict[int, InputError]  # By row.


def read_texts(texts: Any, originals: Sequence[Any] | None = None) -> tuple[Bytes, Faults]:
    """Parse a list or Polars column of texts into card codes, with an error for each bad row.

    Null and unreadable texts give empty rows. If the texts were made from `originals`, the plain
    parser gets those instead for any row that the kernel cannot read.
    """
    pieces = []
    faults: Faults = {}
    for start in range(0, len(texts), CHUNK):
        chunk = texts[start : start + CHUNK]
        codes, unread = _read_chunk(chunk)
        if unread:
            sources = chunk if originals is None else originals[start : start + CHUNK]
            plain, failed = read_plainly([sources[row] for row in unread])
            codes = widened(codes, plain.shape[1])
            codes[unread] = widened(plain, codes.shape[1])
            faults |= {start + unread[row]: error for row, error in failed.items()}
        pieces.append(codes)
    return stacked(pieces), faults


def _read_chunk(texts: Any) -> tuple[Bytes, list[int]]:
    """The codes that the kernel parsed, and the rows that it could not parse."""
    text = np.frombuffer(_joined(texts) + 2 * END.encode(), np.uint8)
    counts = np.empty(len(texts), np.int32)
    codes = np.empty((len(texts), _USUAL_WIDTH), np.uint8)
    if read_rows(spelling_tree(), text, codes, counts) != len(text) - 1:
        # A text contains END itself. Swap in another control character, so the row still fails.
        return _read_chunk([text and text.replace(END, "\1") for text in texts])
    counts[counts > MAX_CARDS] = UNREAD
    if (width := max(0, int(counts.max()))) != _USUAL_WIDTH:
        codes = np.empty((len(texts), width), np.uint8)
        read_rows(spelling_tree(), text, codes, counts.copy())
    return codes, np.flatnonzero(counts == UNREAD).tolist()


def _joined(texts: Any) -> bytes:
    if not isinstance(texts, list | tuple):
        return bytes(texts.fill_null("").str.join(END).cast(bytes).item())
    try:
        joined = END.join(texts)
    except TypeError:
        joined = END.join(["" if text is None else text for text in texts])
    return joined.encode(errors="surrogatepass")


def read_plainly(hands: Sequence[Any]) -> tuple[Bytes, Faults]:
    """Like `read_texts`, but with the plain parser, so the hands can be in any form."""
    rows, faults = [], {}
    for row, hand in enumerate(hands):
        try:
            rows.append(b"" if hand is None else bytes(parse_cards(hand)))
        except InputError as error:
            rows.append(b"")
            faults[row] = error.with_traceback(None)
    return padded(rows), faults


def padded(rows: Sequence[bytes]) -> Bytes:
    width = max(map(len, rows), default=0)
    flat = bytearray().join([row.ljust(width, bytes([NO_CARD])) for row in rows])
    return np.frombuffer(flat, np.uint8).reshape(len(rows), width)


def widened(codes: Bytes, width: int) -> Bytes:
    if codes.shape[1] >= width:
        return codes
    return np.pad(codes, ((0, 0), (0, width - codes.shape[1])), constant_values=NO_CARD)


def stacked(pieces: Sequence[Bytes]) -> Bytes:
    width = max((piece.shape[1] for piece in pieces), default=0)
    return np.concatenate([widened(piece, width) for piece in pieces] or [padded([])])
