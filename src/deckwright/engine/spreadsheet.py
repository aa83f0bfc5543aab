"""Reads and writes CSV, TSV and xlsx, as people really save them. Decks, collections and own cards all come here."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, time
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from deckwright.engine import limits
from deckwright.engine.errors import InputError
from deckwright.engine.text import decode, fold

Cell = str | int | Decimal | None
Aliases = Mapping[str, Sequence[str]]  # for each column's key, the headings that mean it, best first

_DELIMITERS = ",;\t|"
_HEADER_SEARCH_ROWS = 50
_MOST_COLUMNS = 256
_XLSX_UNPACKED_BYTES = 4 * limits.TABLE_FILE_BYTES
_OLD_EXCEL_MARK = b"\xd0\xcf\x11\xe0"
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*$', re.IGNORECASE)
_HEADING_NOISE = re.compile(r"[^\w#]|_")
_HEADING_REMARK = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
# A spreadsheet would run such text as a formula, so CSV gets an apostrophe in front, which reading takes off again.
_FORMULA = re.compile(r"'*[=+\-@\t]")
_NEEDS_QUOTES = re.compile(r'[",;\t|\r\n]|^\s|\s$')
_XLSX_UNSAFE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_XLSX_ESCAPE = re.compile(r"_x(00[0-9A-Fa-f]{2}|FFF[EF])_")
_WHOLE = re.compile(r"[x×]?\+?([0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,15})(?:[.,]0{1,2})?[x×]?", re.IGNORECASE)
_SCIENTIFIC = re.compile(r"[0-9](\.[0-9]{1,9})?E\+0[0-9]")  # a cell format that gets saved into CSV
_AMOUNT = re.compile(r"(?:[A-Z]{0,3}[$€£¥₩]|[A-Z]{3})?([+-]?[0-9.,]{1,24})(?:[$€£¥₩円]|[A-Z]{3})?")
_GROUPING_SPACE = re.compile(r"(?<=[0-9])[ '’](?=[0-9]{3}(?![0-9]))|(?<![0-9]) | (?![0-9])")


class Row(NamedTuple):
    """A row that holds something. `number` is the one that a spreadsheet shows; cells keep their own spaces."""

    number: int
    cells: Sequence[str]


@dataclass(frozen=True, slots=True)
class Table:
    """The rows under a header. `dataclasses.replace(table, columns=...)` applies a user's own choice of columns."""

    header: Row
    columns: Mapping[str, int]  # the position of each column that was recognised
    rows: Sequence[Row]
    above: Sequence[Row] = ()  # titles above the header

    def raw(self, row: Row, key: str) -> str:
        """A cell exactly as written; empty if the table or the row lacks that column."""
        position = self.columns.get(key)
        return row.cells[position] if position is not None and position < len(row.cells) else ""

    def text(self, row: Row, key: str) -> str:
        return self.raw(row, key).strip()


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", _OLD_EXCEL_MARK))


def read_table(data: bytes, aliases: Aliases) -> Table:
    """Read the sheet, delimiter and header row that name most of the columns in `aliases`.

    Headings match in any case and spacing, and so does a column's own key. Nothing is required: the caller looks in
    `columns` for what it needs. Where no heading is recognised, the first full-width row stands as the header.
    """
    _check_size(data)
    if is_workbook(data):
        tables = [_under_header(rows, aliases) for rows in _read_workbook(data) if rows]
    else:
        text, delimiters = _delimited_text(data)
        samples = {each: _sample(text, each) for each in delimiters}
        best = max(
            delimiters, key=lambda each: (len(_find_header(samples[each], aliases)[1]), _tidiness(samples[each]))
        )
        rows = _read_delimited(text, best)
        tables = [_under_header(rows, aliases)] if rows else []
    if not tables:
        raise InputError("The file is empty.")
    return max(tables, key=lambda table: len(table.columns))


def match_columns(headings: Sequence[str], aliases: Aliases) -> dict[str, int]:
    """The position of each column that these headings name. A remark in brackets, as in `Price (EUR)`, is ignored."""
    exact = [_heading_key(heading) for heading in headings]
    bare = [_heading_key(_HEADING_REMARK.sub("", heading)) for heading in headings]
    columns: dict[str, int] = {}
    for keys in (exact, bare):
        for column, names in aliases.items():
            for name in map(_heading_key, (*names, column)):
                if column not in columns and name in keys and keys.index(name) not in columns.values():
                    columns[column] = keys.index(name)
    return columns


def whole_number(cell: str) -> int | None:
    """A count such as `4`, `4.0`, `4x` or `1,200`. `None` for anything else: negative, fractional, words, empty.

    `1.000` is also `None`, since it is one in some countries and a thousand in others.
    """
    if cell.isascii() and cell.isdigit() and len(cell) <= 15:
        return int(cell)
    cell = _compact(cell)
    if _SCIENTIFIC.fullmatch(cell) and Decimal(cell) % 1 == 0:
        return int(Decimal(cell))
    match = _WHOLE.fullmatch(cell)
    return int(match[1].replace(",", "")) if match and not match[1].startswith("0,") else None


def decimal_number(cell: str) -> Decimal | None:
    """An amount such as `1.50`, `1,50 €`, `$1,234.50` or `1.234,50`, or `None`. In `1,234` the comma groups."""
    match = _AMOUNT.fullmatch(_compact(cell))
    if not match:
        return None
    for group, point in ((",", "."), (".", ",")):
        whole, _, fraction = match[1].partition(point)
        if re.fullmatch(rf"[+-]?([0-9]*|[1-9][0-9]{{0,2}}([{group}][0-9]{{3}})+)", whole):
            digits = whole.replace(group, "")
            if fraction.isdigit():
                return Decimal(f"{digits}.{fraction}")
            if not fraction and digits.lstrip("+-"):
                return Decimal(digits)
    return None


def write_csv(rows: Iterable[Sequence[Cell]], delimiter: str = ",") -> bytes:
    """UTF-8 with a byte-order mark, without which Excel garbles accents. Pass numbers as numbers, not as text."""
    return "".join(delimiter.join(map(_csv_cell, row)) + "\r\n" for row in rows).encode("utf-8-sig")


def write_xlsx(rows: Iterable[Sequence[Cell]], title: str = "Cards") -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "A2"

    def stored(value: Cell) -> object:
        if not isinstance(value, str):
            return value
        text = _XLSX_UNSAFE.sub(lambda match: f"_x{ord(match[0]):04X}_", value)
        if not text.startswith(("=", "#")):
            return text or None
        cell = WriteOnlyCell(sheet, text)
        cell.data_type = "s"  # openpyxl would make it a formula or an error value
        return cell

    for row in rows:
        sheet.append([stored(value) for value in row])
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def _csv_cell(value: Cell) -> str:
    if not isinstance(value, str):
        return "" if value is None else format(value, "f" if isinstance(value, Decimal) else "")
    text = "'" + value if _FORMULA.match(value) else value
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def _compact(cell: str) -> str:
    return _GROUPING_SPACE.sub("", unicodedata.normalize("NFKC", cell[:64]).strip().removeprefix("'"))


def _heading_key(heading: str) -> str:
    return _HEADING_NOISE.sub("", fold(heading[:200]))


def _check_size(data: bytes) -> None:
    if len(data) > limits.TABLE_FILE_BYTES:
        raise InputError(f"The file is larger than {limits.TABLE_FILE_BYTES // limits.MIB} MiB, the limit for a table.")


def _find_header(rows: Sequence[Row], aliases: Aliases) -> tuple[int, dict[str, int]]:
    top = rows[:_HEADER_SEARCH_ROWS]
    matches = [match_columns(row.cells[:_MOST_COLUMNS], aliases) for row in top]
    filled = [sum(bool(cell.strip()) for cell in row.cells) for row in top]
    if not any(matches):
        return next((index for index, width in enumerate(filled) if width >= min(2, max(filled))), 0), {}
    best = max(range(len(top)), key=lambda index: (len(matches[index]), filled[index] > 1))
    return best, matches[best]


def _under_header(rows: Sequence[Row], aliases: Aliases) -> Table:
    index, columns = _find_header(rows, aliases)
    header = rows[index]
    # Joined exports and printed pages repeat the header.
    body = [row for row in rows[index + 1 :] if not columns or row.cells != header.cells]
    return Table(header, columns, body, rows[:index])


def _delimited_text(data: bytes) -> tuple[str, str]:
    """The text, and the delimiters that it may use."""
    text = decode(data)
    first, newline, rest = text.partition("\n")
    if declared := _SEP_LINE.match(first[:1000]):
        # The declared one only wins ties: saving the file again keeps this line but may change the delimiter.
        return newline + rest, (declared[1] if declared[1] in _DELIMITERS + ":" else "") + _DELIMITERS
    return text, _DELIMITERS


def _sample(text: str, delimiter: str) -> list[Row]:
    try:
        return list(islice(_split(text[:100_000], delimiter, strict=False), _HEADER_SEARCH_ROWS))
    except csv.Error:
        return []


def _tidiness(rows: Sequence[Row]) -> tuple[int, int]:
    """How many rows share one width of several cells, and that width."""
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _split(text: str, delimiter: str, *, strict: bool) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)
    guarded = "'" in text
    for number, cells in enumerate(reader, 1):
        if "".join(cells).strip():
            if guarded:
                cells = [cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell for cell in cells]
            yield Row(number, cells)


def _read_delimited(text: str, delimiter: str) -> list[Row]:
    # Only strict reading notices a quote that swallows the rest of the file. It also refuses harmless stray quotes.
    for strict in (True, False):
        rows: list[Row] = []
        try:
            rows.extend(islice(_split(text, delimiter, strict=strict), limits.TABLE_ROWS + 1))
        except csv.Error as error:
            if strict and "expected after" in str(error):
                continue
            row = rows[-1].number + 1 if rows else 1
            raise InputError(f"Row {row} has a quotation mark that is never closed, or a cell too long.") from error
        break
    return _within_row_limit(rows)


def _within_row_limit(rows: list[Row]) -> list[Row]:
    if len(rows) > limits.TABLE_ROWS:
        raise InputError(f"The file has more than {limits.TABLE_ROWS:,} rows, the limit for a table.")
    return rows


def _read_workbook(data: bytes) -> list[list[Row]]:
    if data.startswith(_OLD_EXCEL_MARK):
        raise InputError(
            "This is an old or password-protected Excel file. Save it as .xlsx or CSV, without a password."
        )
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
        if len(members) > limits.ARCHIVE_MEMBERS or sum(each.file_size for each in members) > _XLSX_UNPACKED_BYTES:
            raise InputError(f"The workbook unpacks to more than {_XLSX_UNPACKED_BYTES // limits.MIB} MiB, the limit.")
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which do not matter here
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = []
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # some programs record a wrong size
                if sheet.sheet_state == "visible":
                    found = islice(_workbook_rows(sheet.iter_rows(values_only=True)), limits.TABLE_ROWS + 1)
                    sheets.append(_within_row_limit(list(found)))
            return sheets
    except InputError:
        raise
    except Exception as error:  # a damaged workbook fails in zipfile, zlib, the XML parser or anywhere in openpyxl
        raise InputError("The file is damaged or is not an .xlsx workbook. Save it again as .xlsx or CSV.") from error


def _workbook_rows(rows: Iterable[Sequence[object]]) -> Iterator[Row]:
    for number, values in enumerate(islice(rows, 1 << 20), 1):  # the last row that a worksheet can have
        cells = [_cell_text(value) for value in values[:_MOST_COLUMNS]]
        if "".join(cells).strip():
            yield Row(number, cells)


def _cell_text(value: object) -> str:
    if isinstance(value, str):
        return _XLSX_ESCAPE.sub(lambda match: chr(int(match[1], 16)), value) if "_x" in value else value
    if isinstance(value, float):
        return format(Decimal(f"{value:.15g}"), "f")
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else str(value)
