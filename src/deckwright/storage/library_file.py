"""The library as a file: checking, creating, copying and upgrading it."""

import os
import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from deckwright.storage import migrations
from deckwright.storage.errors import DamagedError, TooNewError, storage_errors
from deckwright.storage.files import scratch_beside, sync_folder

BUSY_SECONDS = 15


def connect(path: Path, *, foreign_keys: bool = True) -> sqlite3.Connection:
    # Transactions are begun explicitly, since those of the sqlite3 module leave out schema changes.
    connection = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)
    connection.execute(f"PRAGMA foreign_keys = {int(foreign_keys)}")
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # macOS ignores a plain fsync
    return connection


def check(path: Path, *, thorough: bool = False) -> str:
    """Return the file's schema version, or raise if it is damaged or from a newer release. This writes nothing."""
    with storage_errors(path):
        if path.stat().st_size == 0:
            raise DamagedError(f"{path} is damaged (the file is empty).")
        with closing(open_read_only(path)) as connection:
            pragma = "integrity_check" if thorough else "quick_check"
            if connection.execute(f"PRAGMA {pragma}(1)").fetchone()[0] != "ok":
                raise DamagedError(f"{path} is damaged (it fails SQLite's integrity check).")
            versioned = connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'").fetchone()
            row = connection.execute("SELECT version_num FROM alembic_version").fetchone() if versioned else None
    if row is None:
        raise DamagedError(f"{path} is damaged (it is not a Deckwright library).")
    if row[0] not in migrations.REVISIONS:
        raise TooNewError(f"{path} was written by a newer Deckwright. Update Deckwright to open it. It is unchanged.")
    return str(row[0])


def open_read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, timeout=BUSY_SECONDS)


def create(path: Path) -> None:
    """Make an empty library. It appears whole or not at all, and never replaces one that another process just made."""
    with storage_errors(path), scratch_beside(path) as scratch:
        upgrade(scratch)
        try:
            with suppress(FileExistsError):
                os.link(scratch, path)
        except OSError:  # a file system without hard links
            if not path.exists():
                scratch.replace(path)
        sync_folder(path.parent)


def upgrade(path: Path) -> None:
    with storage_errors(path), closing(connect(path, foreign_keys=False)) as connection:
        migrations.upgrade(connection)


def copy(source: Path, target: Path, *, standalone: bool = True) -> None:
    """Copy in one transaction with SQLite's backup API, since copying an open file misses commits in its log."""
    with closing(open_read_only(source)) as reading, closing(sqlite3.connect(target, timeout=BUSY_SECONDS)) as writing:
        reading.backup(writing)
        if standalone:
            writing.execute("PRAGMA journal_mode = DELETE")


def set_aside(path: Path) -> Path | None:
    """Move a damaged library and its log into a folder of their own, and return that folder."""
    parts = [part for end in ("", "-wal", "-shm", "-journal") if (part := path.with_name(path.name + end)).exists()]
    if not parts:
        return None
    folder = path.with_name(f"damaged-{datetime.now():%Y%m%d-%H%M%S-%f}")
    with storage_errors(path):
        folder.mkdir()
        for part in reversed(parts):  # the log first: a new library must never meet the old one's
            part.rename(folder / part.name)
    return folder
