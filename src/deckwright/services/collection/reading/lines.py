"""Lists without headings: `4 AB1-010`, `AB1-010 x4`, `4 Name AB1-010`, `AB1-010,4`."""

import re
import unicodedata
from collections.abc import Iterable

from deckwright.engine.deck_io.lookup import Lookup, name_key
from deckwright.services.collection.holdings import Holding
from deckwright.services.collection.reading.result import Reading

_SEPARATORS = re.compile(r'[\s;"|:()\[\]]+|,(?![0-9])|(?<![0-9]),')
_NUMERIC = re.compile(r"[x×]?[-−+]?[.,]?[0-9][0-9.,/e]*[x×]?", re.IGNORECASE)
_COMMENT = ("#", "//")
_BULLET = re.compile(r"^[-*•]\s+")
_DASHES = str.maketrans("‐‑–—", "----")
_LONGEST_LINE = 500


def read_lines(lines: Iterable[tuple[int, str]], lookup: Lookup) -> Reading:
    """Each line comes with its number."""
    reading = Reading(lookup.game, "Text list")
    unread = []
    for number, written in lines:
        line = unicodedata.normalize("NFKC", written[:_LONGEST_LINE]).translate(_DASHES).strip()
        line = _BULLET.sub("", line)
        if not line or line.startswith(_COMMENT):
            continue
        found = lookup.find_ids(line)
        if not found:
            unread.append(f'{number} ("{line[:40]}")')
            continue
        if len({match[0] for match in found}) > 1:
            reading.faults.append(f"Row {number}: there is more than one card number. Put each on a line of its own.")
            continue
        printing = lookup.pool.normalise(found[0][0])
        count = _count_in(line[: found[0].start()], line[found[-1].end() :], printing, lookup)
        if copies := reading.copies_in(count, f"Row {number}"):
            reading.holdings.append(Holding(printing, copies))
    reading.warn_of_rows(unread, "Left out, with no card number")
    return reading


def _count_in(before: str, after: str, printing: str, lookup: Lookup) -> str:
    """The count as written. Words in its place are given as they are, to be reported."""
    first, last = ([word for word in _SEPARATORS.split(part) if word not in ("", "-")] for part in (before, after))
    for words in (first[:1], last[-1:], last[:1], first[-1:]):
        if words and _NUMERIC.fullmatch(words[0]):
            return words[0]
    rest, card = " ".join([*first, *last]), lookup.pool.get(printing)
    return "1" if not rest or (card and name_key(rest) == name_key(card.name)) else rest
