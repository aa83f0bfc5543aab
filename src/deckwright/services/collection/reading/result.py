"""What a collection file said."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache

from deckwright.engine import limits
from deckwright.engine.deck import Deck
from deckwright.engine.deck_io.lookup import Lookup
from deckwright.engine.game import Game
from deckwright.engine.spreadsheet import Table, whole_number
from deckwright.engine.text import counted
from deckwright.services.collection.binder import is_listed
from deckwright.services.collection.holdings import LONGEST_ID, Holding

_NAMED_IN_A_MESSAGE = 8
_POINT_AND_THREE = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")


@dataclass(slots=True)
class Reading:
    game: Game
    source: str  # the kind of file, in words
    holdings: list[Holding] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)  # rows that hold copies and cannot be used
    warnings: list[str] = field(default_factory=list)
    decks: list[Deck] = field(default_factory=list)
    table: Table | None = None  # for the column mapper
    obstacle: str = ""  # why the table cannot be read until its columns are chosen
    is_empty_export: bool = False  # our own export of a collection with no cards

    def copies_in(self, written: str, where: str) -> int:
        """A count's value. One that cannot be used is noted as a fault, and gives zero."""
        count = whole_number(written)
        if count is None and _POINT_AND_THREE.fullmatch(cell := written.strip()):
            self.faults.append(
                f'{where}: the count "{cell}" is ambiguous, since a point marks thousands in some countries and '
                f"decimals in others. For thousands, write {cell.replace('.', '')}."
            )
        elif count is None:
            self.faults.append(f'{where}: the count "{written[:40]}" is not a whole number of copies.')
        elif count > limits.COPIES_OWNED:
            self.faults.append(f"{where}: the count {count:,} is above the limit of {limits.COPIES_OWNED:,}.")
        else:
            return count
        return 0

    def warn_of_rows(self, rows: Sequence[object], what: str, unit: str = "row") -> None:
        """One warning for all the rows of a kind, as in "Left out, with no count: rows 3, 9."."""
        if rows:
            self.warnings.append(f"{what}: {unit}{'s' * (len(rows) > 1)} {some_of(rows)}.")

    def flag_unlisted(self, lookup: Lookup) -> None:
        cards = {each.printing: lookup.pool.get(each.printing) for each in self.holdings}
        if unknown := [printing for printing, card in cards.items() if card is None]:
            self.warnings.append(
                f"{counted(len(unknown), 'card')} not in the card list, kept and flagged until it has them: "
                f"{some_of(unknown)}."
            )
        if unlisted := [printing for printing, card in cards.items() if card and not is_listed(card, printing)]:
            self.warnings.append(
                f"{counted(len(unlisted), 'printing')} not in the card list, kept, flagged and counted as the card: "
                f"{some_of(unlisted)}."
            )


def some_of(items: Sequence[object]) -> str:
    named, more = ", ".join(map(str, items[:_NAMED_IN_A_MESSAGE])), len(items) - _NAMED_IN_A_MESSAGE
    return f"{named} and {more:,} more" if more > 0 else named


def id_finder(lookup: Lookup) -> Callable[[str], str]:
    """Finds the printing id in a cell such as `ab1-10 R` or `Name - AB1-010 (Alternate Art)`; "" if it has none."""

    @cache
    def find(text: str) -> str:
        text = text.strip()[:300]
        if not text:
            return ""
        if len(text) <= LONGEST_ID and (whole := lookup.pool.normalise(text)) in lookup.pool:
            return whole
        found = lookup.find_ids(text)
        return lookup.pool.normalise(found[0][0]) if found else ""

    return find


def known_rows(holdings: Iterable[Holding], lookup: Lookup) -> int:
    return sum(each.printing in lookup.pool for each in holdings)
