"""Reads a collection file of any supported kind, and tells its game. Nothing here changes the library."""

import io
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from deckwright.engine import limits
from deckwright.engine.deck_io.lookup import Lookup
from deckwright.engine.errors import InputError
from deckwright.engine.game import Game
from deckwright.engine.spreadsheet import Table, is_workbook, read_table
from deckwright.engine.text import decode, parse_json
from deckwright.services.collection.holdings import merged
from deckwright.services.collection.reading import documents, tables
from deckwright.services.collection.reading.lines import read_lines
from deckwright.services.collection.reading.result import Reading, known_rows
from deckwright.services.workspace import Workspace

__all__ = ["COLUMNS", "Reading", "read_collection", "read_with_columns"]

COLUMNS = tuple(tables.ALIASES)

_JSON_START = re.compile(r'\s*(\{|\[\s*([\[{"\]]|$))')
_NOT_TEXT = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"{\\rtf", b"SQLite format")
_SAMPLE_ROWS = 2_000  # enough to tell the game


def read_collection(
    workspace: Workspace, data: bytes, game: Game | None = None, *, prefer: Game | None = None
) -> Reading:
    """Without `game`, the file is read as the game that knows most of its cards. `prefer` wins a tie.

    Raises `InputError` for a file that cannot be used at all. Look at the reading's `obstacle` and `faults` too.
    """
    if len(data) > limits.TABLE_FILE_BYTES:
        raise InputError(f"The file is larger than {limits.TABLE_FILE_BYTES // limits.MIB} MiB, the limit.")
    games = [game] if game else sorted(workspace.games.values(), key=lambda each: each is not prefer)
    text = "" if is_workbook(data) else decode(data)
    if data.startswith(_NOT_TEXT) or text.rstrip("\0").count("\0") > 1 + len(text) // 100:
        raise InputError("This is not a text file or a spreadsheet.")
    if _JSON_START.match(text):
        return _read_json(workspace, parse_json(text, "The collection file"), games)
    table = read_table(data, tables.ALIASES)
    lookup = _lookup(workspace, games[0])
    if len(games) > 1:
        sample = replace(table, rows=table.rows[:_SAMPLE_ROWS])
        lookup = _best_lookup(workspace, games, lambda each: _read_table(sample, "", each))
    return _finished(_read_table(table, text, lookup), lookup)


def read_with_columns(workspace: Workspace, game: Game, table: Table, columns: Mapping[str, int]) -> Reading:
    """Read a table again, with columns that the user chose."""
    lookup, table = _lookup(workspace, game), replace(table, columns=columns)
    if obstacle := tables.obstacle_in(table, chosen=True):
        return Reading(game, "Spreadsheet", table=table, obstacle=obstacle)
    return _finished(tables.read_rows(table, lookup), lookup)


def _read_json(workspace: Workspace, document: object, games: Sequence[Game]) -> Reading:
    if declared := documents.declared_game(document):
        game = workspace.game(declared)
        if game not in games:
            raise InputError(f"This is a {game.title} collection, not a {games[0].title} one.")
        games = [game]
    lookup = _lookup(workspace, games[0])
    if len(games) > 1:
        lookup = _best_lookup(workspace, games, lambda each: documents.read_document(document, each))
    return _finished(documents.read_document(document, lookup), lookup)


def _read_table(table: Table, text: str, lookup: Lookup) -> Reading:
    if not tables.has_header(table, lookup):
        if text:  # splitting at commas would hide a count such as 1,5
            return read_lines(enumerate(io.StringIO(text), 1), lookup)
        rows = (*table.above, table.header, *table.rows)
        return read_lines(((row.number, "\t".join(row.cells)) for row in rows), lookup)
    table = replace(table, columns=tables.with_found_numbers(table, lookup))
    if obstacle := tables.obstacle_in(table, chosen=False):
        return Reading(lookup.game, "Spreadsheet", table=table, obstacle=obstacle)
    return tables.read_rows(table, lookup)


def _best_lookup(workspace: Workspace, games: Sequence[Game], read: Callable[[Lookup], Reading]) -> Lookup:
    """The first game wins a tie."""
    scored = []
    for game in games:
        lookup = _lookup(workspace, game)
        try:
            holdings = read(lookup).holdings
        except InputError:
            holdings = []
        known = known_rows(holdings, lookup)
        if known * 2 > len(holdings):
            return lookup
        scored.append(((known, bool(holdings)), lookup))
    return max(scored, key=lambda each: each[0])[1]


def _lookup(workspace: Workspace, game: Game) -> Lookup:
    return Lookup(game, workspace.catalogue.pool(game))


def _finished(reading: Reading, lookup: Lookup) -> Reading:
    reading.holdings = merged(reading.holdings)
    reading.flag_unlisted(lookup)
    if reading.is_empty_export:
        reading.warnings.append("This is an export of an empty collection, so there is nothing to add.")
    elif not (reading.holdings or reading.decks or reading.faults or reading.obstacle):
        cause = next((each for each in reading.warnings if each.startswith("Left out")), "")
        reading.obstacle = f"The file holds no {lookup.game.title} card with a count. {cause}".strip()
    return reading
