"""Text as people save it: any usual encoding and any line ends, numbered as in an editor."""

import codecs
from collections.abc import Iterator
from typing import NamedTuple

from handscore.errors import InputError
from handscore.text.source import Source, Stream, name_of, opened, reading

MAX_LINE = 1_000_000  # Bytes, as UTF-8.
BLOCK_BYTES = 4 << 20

# The longer marks come first, since that of UTF-32 starts with that of UTF-16.
WIDE_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
NOT_TEXT = {
    b"PK\x03\x04": "a zip archive or a workbook",
    b"PAR1": "a Parquet file",
    b"\xd0\xcf\x11\xe0": "an old or locked Excel workbook",
    b"%PDF-": "a PDF document",
    b"\x28\xb5\x2f\xfd": "packed with zstd",
    b"\xfd7zXZ": "packed with xz",
    b"BZh9": "packed with bzip2",
}
DOS_END_OF_FILE = b"\x1a"


class TextBlock(NamedTuple):
    """Whole lines as UTF-8, with their line ends, and the number of the first."""

    line: int
    data: bytes


def read_lines(source: Source) -> Iterator[tuple[int, str]]:
    """Every line of a text file, blank ones too, with its number. `-` is standard input."""
    with opened(source) as stream:
        for line, data in read_blocks(stream, source):
            yield from enumerate(map(bytes.decode, data.splitlines()), line)


def read_blocks(stream: Stream, source: Source) -> Iterator[TextBlock]:
    """The text of a stream, a few megabytes at a time. Every line has its end, the last too."""
    name, line, rest = name_of(source), 1, b""
    for mark, kind in NOT_TEXT.items():
        if stream.head.startswith(mark):
            raise InputError(f"{name} is {kind}, not text. Save or unpack it as text.")
    for piece in _pieces(stream, source):
        data = rest + piece
        _check_text(TextBlock(line, data), name)
        # A last carriage return waits, in case a line feed follows it.
        end = max(data.rfind(b"\n"), data.rfind(b"\r", 0, -1)) + 1
        data, rest = data[:end], data[end:]
        if data:
            yield TextBlock(line, _as_utf8(TextBlock(line, data), name))
            line += count_lines(data)
    if rest := rest.removesuffix(DOS_END_OF_FILE):
        yield TextBlock(line, _as_utf8(TextBlock(line, rest + b"\n"), name))


def count_lines(data: bytes) -> int:
    """How many line ends there are, of any kind."""
    lone_returns = data.count(b"\r") - data.count(b"\r\n") if b"\r" in data else 0
    return data.count(b"\n") + lone_returns


def _pieces(stream: Stream, source: Source) -> Iterator[bytes]:
    """The bytes without a byte-order mark, and as UTF-8 if they were UTF-16 or UTF-32."""
    wide = _wide_encoding(stream.head)
    with reading(source):
        if stream.head.startswith(codecs.BOM_UTF8):
            stream.read(len(codecs.BOM_UTF8))
        pieces = iter(lambda: stream.read(BLOCK_BYTES), b"")
        try:
            yield from map(str.encode, codecs.iterdecode(pieces, wide)) if wide else pieces
        except UnicodeError:
            raise InputError(
                f"{name_of(source)} starts as {str(wide).upper()} text but is damaged or cut "
                "short. Save it again, as UTF-8."
            ) from None


def _wide_encoding(head: bytes) -> str | None:
    for mark, encoding in WIDE_MARKS.items():
        if head.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows as a zero in every other byte of plain letters.
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 8 and min(even, odd) < max(even, odd) / 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _check_text(block: TextBlock, name: str) -> None:
    data = block.data
    if (zero := data.find(0)) >= 0:
        raise InputError(
            f"{_place(block, zero, name)}: this is not text, since it holds a zero byte. "
            "Save the file as text or CSV."
        )
    start = 0
    while len(data) - start > MAX_LINE:
        window = (start, start + MAX_LINE + 1)
        end = max(data.rfind(b"\n", *window), data.rfind(b"\r", *window))
        if end < 0:
            raise InputError(
                f"{_place(block, start, name)}: the line is longer than the limit of "
                f"{MAX_LINE:,} bytes. Put each hand on a line of its own."
            )
        start = end + 1


def _as_utf8(block: TextBlock, name: str) -> bytes:
    """A line that is not UTF-8 is Windows-1252. Files that were joined together may hold both."""
    data = block.data
    if _is_utf8(data):
        return data
    no_utf8 = data.decode(errors="ignore").isascii()
    lines = [data] if no_utf8 else data.splitlines(keepends=True)
    try:
        return b"".join(map(_line_as_utf8, lines))
    except UnicodeDecodeError as error:
        place = _place(block, data.index(error.object) + error.start, name)
        raise InputError(
            f"{place}: the text is not UTF-8, UTF-16 or Windows-1252. Save the file as UTF-8."
        ) from None


def _is_utf8(data: bytes) -> bool:
    try:
        return data.isascii() or bool(data.decode())
    except UnicodeDecodeError:
        return False


def _place(block: TextBlock, offset: int, name: str) -> str:
    return f"{name}, line {block.line + count_lines(block.data[:offset])}"


def decode(data: bytes) -> str:
    """A small file's bytes as text, by the same rules. It raises UnicodeError if they are none."""
    if wide := _wide_encoding(data):
        return data.decode(wide)
    lines = data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)
    return b"".join(map(_line_as_utf8, lines)).decode()


def _line_as_utf8(line: bytes) -> bytes:
    return line if _is_utf8(line) else line.decode("cp1252").encode()
