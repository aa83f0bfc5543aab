"""Any CSV, TSV or xlsx, by its headers: digimoncard.app's, the marketplaces', our own, and home-made ones."""

import re
from functools import cache

from deckwright.engine.deck_io.lookup import Lookup, name_key
from deckwright.engine.errors import InputError
from deckwright.engine.spreadsheet import Row, Table, match_columns, whole_number
from deckwright.engine.text import fold
from deckwright.services.collection.holdings import LONGEST_ID, Holding, cents_of, clean_text
from deckwright.services.collection.reading.result import Reading, id_finder

# fmt: off
ALIASES = {
    "number": (
        "Card Number", "Printing ID", "Card ID", "Card No", "Card #", "Card Code", "Collector Number", "Number", "ID",
        "Code", "No", "Nr", "#", "Kartennummer", "Numero",
    ),
    "count": (
        "Quantity", "Count", "Qty", "Copies", "Total Quantity", "Quantity Owned", "Owned", "Amount", "Have",
        "Anzahl", "Menge", "Cantidad", "Quantite", "Quantidade", "枚数", "groupCount",
    ),
    "name": ("Product Name", "Card Name", "Name", "Card", "Product"),
    "set": ("Set Code", "Set"),
    "language": ("Language", "Lang", "Sprache", "Idioma", "Langue"),
    "condition": ("Condition", "Card Condition", "Zustand"),
    "location": ("Location", "Folder Name", "Portfolio Name", "Folder", "Binder", "Box"),
    "price": ("Price Paid", "Average Cost Paid", "Price Bought", "Purchase Price", "Paid", "Price", "Preis", "Precio"),
    "note": ("Note", "Notes", "Comment", "Comments", "Remarks"),
    "game": ("Game", "Product Line", "TCG", "Category"),
}
# fmt: on
_ALTERNATE_ART = re.compile(
    r"[(\[]([^()\[\]]{0,60}\b(?:alt|alternate|alternative|parallel|topper|promo|pack|pre-release|stamp|stamped|textured"
    r"|winner|champion|finalist|full art|sp)\b[^()\[\]]{0,60})[)\]]",
    re.IGNORECASE,
)
_SERIAL = re.compile(r"#?([0-9]{1,4})(?:\.0)?")
_ANY_ID = re.compile(r"[^\W\d]\w{0,20}(?:-\w{1,20}){0,3}-\w{0,5}[0-9]\w{0,9}")  # a shape that the game may yet print
_SAMPLE_ROWS = 200
# These headings are our spreadsheet format's version: later releases may add to them, and must go on reading them.
OWN_HEADINGS = ("Card Number", "Name", "Count", "Language", "Condition", "Location", "Price Paid", "Note", "Game")

CARDMARKET = (
    "This is a Cardmarket file. It has no card numbers or names, only Cardmarket's own product ids, so it cannot be "
    "imported. Add a column headed Card Number, or export the cards from another tool."
)


def has_header(table: Table, lookup: Lookup) -> bool:
    """Whether this is a table under headings, and not a list of counts and cards with perhaps a title."""
    if "count" in table.columns and len(table.columns) > 1:
        return True
    find = id_finder(lookup)
    if any(find(cell) for row in (*table.above, table.header) for cell in row.cells[:50]):
        return False
    width = sum(bool(cell.strip()) for cell in table.header.cells)
    return width > 1 and any(len(row.cells) > 1 for row in table.rows[:_SAMPLE_ROWS])


def with_found_numbers(table: Table, lookup: Lookup) -> dict[str, int]:
    """The columns, with card numbers found by their look where no heading names them."""
    find, sample = id_finder(lookup), table.rows[:_SAMPLE_ROWS]
    if not any(find(table.raw(row, key)) for row in sample for key in ("number", "name")):
        for position in range(min(len(table.header.cells), 50)):
            cells = [row.cells[position] for row in sample if position < len(row.cells)]
            if position not in table.columns.values() and sum(map(lookup.known, cells)) * 2 > len(sample):
                return {**table.columns, "number": position}
    return dict(table.columns)


def obstacle_in(table: Table, *, chosen: bool) -> str:
    """Why the columns will not do. `chosen` says that the user picked them, so no count column means no counts."""
    if "number" not in table.columns and "name" not in table.columns:
        if match_columns(table.header.cells, {"idProduct": ()}):
            return CARDMARKET
        lacking = "card numbers"
    elif "count" in table.columns or chosen or not _has_other_numbers(table):
        return ""
    else:
        lacking = "counts"
    headings = ", ".join(f'"{cell.strip()[:30]}"' for cell in table.header.cells[:20] if cell.strip())
    return f"No heading in row {table.header.number} says which column holds the {lacking}. Found: {headings}."


def _has_other_numbers(table: Table) -> bool:
    taken = set(table.columns.values())
    cells = (cell for row in table.rows[:_SAMPLE_ROWS] for at, cell in enumerate(row.cells) if at not in taken)
    return any(whole_number(cell.strip()) is not None for cell in cells)


def read_rows(table: Table, lookup: Lookup) -> Reading:
    return _RowReader(table, lookup).read()


class _RowReader:
    def __init__(self, table: Table, lookup: Lookup) -> None:
        self._table, self._lookup = table, lookup
        self._find = id_finder(lookup)
        self._cents, self._clean = cache(cents_of), cache(clean_text)
        self._alternate = cache(_alternate_art)
        self._other_games = self._find_other_games()
        self._noticed: dict[str, list[object]] = {}
        headings = sorted(fold(cell.strip()) for cell in table.header.cells)
        self._reading = Reading(lookup.game, "Spreadsheet", table=table)
        self._reading.is_empty_export = not table.rows and headings == sorted(map(fold, OWN_HEADINGS))
        if headings == ["count", "id"]:
            self._reading.source = "digimoncard.app CSV"
            self._reading.warnings.append(
                'digimoncard.app\'s "missing cards" export looks just like this. Check that these are cards you own.'
            )

    def read(self) -> Reading:
        reading = self._reading
        for row in self._table.rows:
            try:
                if holding := self._holding(row):
                    reading.holdings.append(holding)
            except InputError as error:
                reading.faults.append(f"Row {row.number}: {error}")
        if "count" not in self._table.columns:
            reading.warnings.append("There is no count column, so each row is one copy.")
        for what, rows in self._noticed.items():
            reading.warn_of_rows(rows, what)
        return reading

    def _holding(self, row: Row) -> Holding | None:
        text = self._table.text
        if self._other_games and text(row, "game") in self._other_games:
            self._notice(row, "Left out, as cards of another game")
            return None
        printing, written = self._printing(row), text(row, "count") if "count" in self._table.columns else "1"
        if not printing:
            shown = text(row, "name") or text(row, "number")
            self._notice(row, "Left out, with no card number", f' ("{shown[:40]}")' if shown else "")
            return None
        if not written:
            self._notice(row, "Left out, with no count")
            return None
        copies = self._reading.copies_in(written, f"Row {row.number}")
        if not copies:
            return None
        notes = [text(row, "note")]
        if "_" not in printing and (art := self._alternate(text(row, "name"))) and not self._in_name(art, printing):
            self._notice(row, "Imported as the regular card, with a note, though it looks like an alternate art")
            notes.append(art)
        try:
            cents = self._cents(text(row, "price"))
        except InputError:
            self._notice(row, "The price was not understood, and is kept in the note")
            cents = None
            notes.append(f"Price: {text(row, 'price')}")
        clean = self._clean
        note = notes[0] if len(notes) == 1 else "; ".join(filter(None, notes))
        details = clean(text(row, "language")), clean(text(row, "condition")), clean(text(row, "location"))
        return Holding(printing, copies, *details, cents, clean(note))

    def _printing(self, row: Row) -> str:
        text, lookup = self._table.text, self._lookup
        number = text(row, "number")
        if number and text(row, "game") == lookup.game.id:  # our own export, whose ids may have any shape
            return clean_text(number[:LONGEST_ID]) if not lookup.known(number) else lookup.pool.normalise(number)
        if found := self._find(number):
            return found
        if (serial := _SERIAL.fullmatch(number)) and (code := text(row, "set")):
            joined = f"{code.replace('-', '')}-{serial[1]:0>3}"
            if lookup.whole_id(joined):
                return lookup.pool.normalise(joined)
        name = text(row, "name")
        named = lookup.named(name[:300])
        if len(named) == 1 and not number:
            return named[0]
        return self._find(name) or (lookup.pool.normalise(number) if _ANY_ID.fullmatch(number) else "")

    def _in_name(self, remark: str, printing: str) -> bool:
        card = self._lookup.pool.get(printing)
        return card is not None and fold(remark) in fold(card.name)

    def _find_other_games(self) -> set[str]:
        """The values of the game column that are not this game. A column headed Category may hold kinds of card."""
        table, game = self._table, self._lookup.game
        if "game" not in table.columns:
            return set()
        values = {table.text(row, "game") for row in table.rows} - {""}
        ours = {value for value in values if name_key(game.id) in name_key(value[:300])}
        if not ours and not match_columns(table.header.cells, {"games": ("Portfolio Name", "Product Line", "Game")}):
            return set()
        return {value for value in values - ours if not self._lookup.heading(value[:300])}

    def _notice(self, row: Row, what: str, detail: str = "") -> None:
        self._noticed.setdefault(what, []).append(f"{row.number}{detail}")


def _alternate_art(name: str) -> str:
    match = _ALTERNATE_ART.search(name[:300])
    return match[1] if match else ""
