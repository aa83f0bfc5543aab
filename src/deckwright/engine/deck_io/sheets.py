"""Reads a deck kept in a spreadsheet."""

from dataclasses import replace

from deckwright.engine.deck_io.lookup import GROUP, Lookup, name_key
from deckwright.engine.deck_io.reading import DeckReading, Line, card_line
from deckwright.engine.deck_io.text_lists import ListReader, tidy
from deckwright.engine.errors import InputError
from deckwright.engine.spreadsheet import Row, Table, is_workbook, read_table, whole_number

_SOURCE = "Spreadsheet"
_COLUMNS = {
    "count": ("count", "quantity", "qty", "copies", "amount", "qnt", "number of copies", "anzahl", "cantidad", "枚数"),
    "id": ("card number", "card id", "card no", "card #", "card code", "id", "printing id", "number", "code", "no"),
    "name": ("card name", "name", "card"),
    "set": ("set code", "set"),
    "section": ("section", "zone", "board", "deck", "category", "type"),
}


def parse_sheet(data: bytes, lookup: Lookup) -> DeckReading | None:
    """`None` for text without a header, whose rows read as well as lines of a list."""
    try:
        table = read_table(data, _COLUMNS)
    except InputError:
        if is_workbook(data):
            raise
        return None
    reader = ListReader(lookup)
    if "count" in table.columns and len(table.columns) > 1:
        for row in table.above:
            reader.read(row.number, _joined(row))
        reader.add(Line(table.header.number, _joined(table.header), "skipped", "The column headings."))
        for row in table.rows:
            _read_row(reader, table, row, lookup)
        return reader.reading(_SOURCE)
    has_header = "id" in table.columns and len(table.header.cells) > 1
    if not (has_header or is_workbook(data)):
        return None
    for row in (*table.above, table.header, *table.rows):
        if has_header and row is table.header:
            reader.add(Line(row.number, _joined(row), "skipped", "The column headings."))
        else:
            reader.read(row.number, _joined(row))
    remark = 'No column is headed "Count" or "Quantity", so a number in each row was taken as its count.'
    return replace(reader.reading(_SOURCE), remarks=(remark,) * has_header)


def _read_row(reader: ListReader, table: Table, row: Row, lookup: Lookup) -> None:
    text, name, count = _joined(row), table.text(row, "name"), table.text(row, "count")
    printing = _printing(table, row, lookup)
    is_card = printing or lookup.named(name)
    if not is_card and (lookup.heading(text) or text.startswith(("//", "#")) or not name_key(text)):
        reader.read(row.number, text)
    elif not is_card and not (name and count):
        reader.add(Line(row.number, text, "unread", "No card number."))
    elif not count:
        reader.add(Line(row.number, text, "unread", "No count."))
    else:
        section = lookup.heading(table.text(row, "section"))
        section = reader.section if section in ("", GROUP) else section
        reader.add(card_line(row.number, text, printing, whole_number(count), section, name))


def _printing(table: Table, row: Row, lookup: Lookup) -> str:
    number = tidy(table.text(row, "id")[:200]).lstrip("'")
    if whole := lookup.whole_id(number) or lookup.whole_id(f"{table.text(row, 'set')}-{number}"):
        return whole
    others = [cell for position, cell in enumerate(row.cells) if position != table.columns["count"]]
    for cell in (number, table.text(row, "name"), *others):
        ids = lookup.find_ids(tidy(cell[:200]))
        if ids and not ids[-1][0].isdigit() and not lookup.named(cell):
            return ids[-1][0]
    return ""


def _joined(row: Row) -> str:
    return "  ".join(cell.strip() for cell in row.cells if cell.strip())
