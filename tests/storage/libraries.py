"""Filled libraries of each schema version, and a way to compare libraries."""

import sqlite3
from contextlib import closing
from pathlib import Path

from deckwright.storage.migrations import REVISIONS


def filled_library(path, revision=REVISIONS[-1]):
    """Each file in `schemas/` is a library as its release wrote it. Add one for each migration, and never edit one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((Path(__file__).parent / "schemas" / f"{revision}.sql").read_text(encoding="utf-8"))


def dump(path):
    """Every row of every table."""
    with closing(sqlite3.connect(path)) as connection:
        tables = [name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {table: sorted(connection.execute(f'SELECT * FROM "{table}"'), key=repr) for table in tables}
