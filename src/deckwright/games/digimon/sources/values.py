"""Reads single values from the card lists' loosely typed records."""

import html
import re
from collections.abc import Iterable
from typing import Any

from deckwright.engine.errors import InputError
from deckwright.engine.text import fold
from deckwright.games.digimon.card import COLORS

_CARD_NUMBER = re.compile(r"[A-Z]{1,4}[0-9]{0,3}-[0-9]{1,4}")
_WHOLE_NUMBER = re.compile(r"(?:Lv\.?\s*)?([+-]?[0-9]{1,6})(?:\.0+)?(?:\s*DP)?")
_SPACE_AROUND_BREAKS = re.compile(r" *\n *")
_CONTROLS = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_LONGEST_TEXT = 10_000


def text(value: Any) -> str:
    """Tidy text, or "" for each of the ways that the lists write "none"."""
    if value is None:
        return ""
    if not isinstance(value, str | int | float):
        raise InputError(f"expected text but found a {type(value).__name__}.")
    tidy = str(value)
    if len(tidy) > _LONGEST_TEXT:
        raise InputError(f"a text is longer than {_LONGEST_TEXT:,} characters.")
    tidy = _CONTROLS.sub("", html.unescape(tidy.encode(errors="replace").decode())).replace("\xa0", " ")
    tidy = _SPACE_AROUND_BREAKS.sub("\n", tidy).strip()
    return "" if tidy == "-" else tidy


def name(value: Any) -> str:
    return text(value).replace("\n", "")


def term(value: Any, known: Iterable[str]) -> str:
    """The known term that this is a spelling of, or else the text as it stands."""
    written = text(value)
    key = fold(written).rstrip(".")
    return next((each for each in known if each.casefold() == key), written)


def colors(value: Any) -> tuple[str, ...]:
    return tuple(term(part, COLORS) for part in parts(value))


def number(value: Any, what: str) -> int | None:
    written = text(value)
    if not written:
        return None
    match = _WHOLE_NUMBER.fullmatch(written.replace(",", ""))
    if match is None:
        raise InputError(f'its {what} is "{written[:30]}", which is not a number.')
    return int(match[1])


def card_number(value: Any) -> str:
    written = text(value).upper()
    if not _CARD_NUMBER.fullmatch(written):
        raise InputError(f'"{written[:30]}" is not a card number.')
    return written


def items(value: Any, what: str) -> list[Any]:
    if isinstance(value, list):
        return value
    if value in (None, "", "-"):
        return []
    raise InputError(f"its {what} should be a list.")


def records(value: Any, what: str) -> list[dict[str, Any]]:
    return [item for item in items(value, what) if isinstance(item, dict)]


def parts(value: Any) -> tuple[str, ...]:
    """The items of a list, or of text joined by slashes."""
    pieces = value if isinstance(value, list) else [value]
    return tuple(part for piece in pieces for written in text(piece).split("/") if (part := name(written)))
