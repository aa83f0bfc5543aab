"""Text helpers: decoding files as people save them, folding for comparison, and counting in English."""

import codecs
import json
import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from deckwright.engine import limits
from deckwright.engine.errors import InputError

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LATIN_ACCENTS = re.compile("[\u0300-\u036f]")
_PLAIN_PUNCTUATION = str.maketrans("‘’“”‐‑–—−", "''\"\"-----")
_JAPANESE_RUN = re.compile("[\u3040-\u30ff]{2}")


def decode(data: bytes) -> str:
    """Decode a text file in any common encoding, with line ends turned into LF."""
    return _decode_bytes(data).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _decode_bytes(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    head = data[:2000]
    if head.count(0) * 4 > len(head):  # UTF-16 without a mark: the zeros show its byte order
        return data.decode("utf-16-le" if head[1::2].count(0) >= head[::2].count(0) else "utf-16-be", errors="replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        pass
    # Statistical detection misreads short lists, so only the two legacy encodings that players use are tried.
    try:
        if _JAPANESE_RUN.search(japanese := data.decode("cp932")):
            return japanese
    except UnicodeDecodeError:
        pass
    return data.decode("cp1252", errors="replace")


def parse_json(text: str, what: str) -> Any:
    """Parse JSON, or raise an `InputError` that says where `what` (such as "The card list") is broken."""
    if not text.strip():
        raise InputError(f"{what} is empty.")
    try:
        # With a hook, other threads get their turn between objects, so a long list does not stall the window.
        return json.loads(text, object_hook=lambda found: found)
    except json.JSONDecodeError as error:
        cut_off = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = "it is cut off" if cut_off else f"{error.msg.lower()} at line {error.lineno}, column {error.colno}"
        raise InputError(f"{what} is not valid JSON: {cause}.") from error
    except RecursionError as error:
        raise InputError(f"{what} is nested more than {limits.NESTING} levels deep.") from error
    except ValueError as error:
        raise InputError(f"{what} holds a number that is too long.") from error


def fold(text: str) -> str:
    """Text without case, accents or full-width forms, for comparing and searching."""
    if text.isascii():
        return text.lower()
    bare = _LATIN_ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    return unicodedata.normalize("NFC", bare).casefold().translate(_PLAIN_PUNCTUATION)


def joined(parts: Iterable[str], word: str = "and") -> str:
    """As in "a, b and c". Empty parts are left out."""
    *others, last = [part for part in parts if part] or [""]
    return f"{', '.join(others)} {word} {last}" if others else last


def counted(count: int, singular: str, plural: str = "") -> str:
    """`counted(2, "copy", "copies")` is "2 copies"."""
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"
