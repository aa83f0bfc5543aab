"""The open library: any number of readers and one writer, on any thread."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from deckwright.storage.errors import storage_errors
from deckwright.storage.library_file import connect

if TYPE_CHECKING:
    from sqlalchemy import Engine
    from sqlmodel import Session


def timestamp() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


class Library:
    """Opens a file that is already checked and at the current schema."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._write_lock = threading.Lock()
        self._idle_readers: list[sqlite3.Connection] = []
        with storage_errors(path):
            self._writer = connect(path)
            self._writer.execute("PRAGMA journal_mode = WAL")
            self._data_version = self._read_data_version()

    def query(self, statement: str, *values: object) -> list[Any]:
        """Rows as plain tuples. For what the window reads before SQLModel has loaded, and for reading in bulk."""
        with storage_errors(self.path):
            try:
                reader = self._idle_readers.pop()
            except IndexError:
                reader = connect(self.path)
            try:
                return reader.execute(statement, values).fetchall()
            finally:
                self._idle_readers.append(reader)

    @contextmanager
    def reading(self) -> Iterator["Session"]:
        from deckwright.storage.orm import Session

        with storage_errors(self.path), Session(self._reading_engine) as session:
            yield session

    @contextmanager
    def writing(self) -> Iterator["Session"]:
        """One transaction, which is on the disk when the block ends."""
        from deckwright.storage.orm import Session

        with self._write_lock, storage_errors(self.path):
            try:
                with Session(self._writing_engine, expire_on_commit=False) as session:
                    yield session
                    session.commit()
            finally:
                self._writer.rollback()  # SQLite keeps the transaction open when a COMMIT fails

    def warm_up(self) -> None:
        """Load SQLModel now, so that the first edit does not wait for it."""
        from deckwright.storage.orm import select, tables

        with self.reading() as session:
            session.exec(select(tables.SettingRow).where(tables.SettingRow.key == "")).all()

    def changed_elsewhere(self) -> bool:
        """Whether another process has written since the last call."""
        if not self._write_lock.acquire(blocking=False):
            return False
        try:
            with storage_errors(self.path):
                before, self._data_version = self._data_version, self._read_data_version()
            return before != self._data_version
        finally:
            self._write_lock.release()

    def close(self) -> None:
        with self._write_lock:
            if "_reading_engine" in vars(self):
                self._reading_engine.dispose()
            for connection in (*self._idle_readers, self._writer):
                connection.close()

    @cached_property
    def _reading_engine(self) -> "Engine":
        from deckwright.storage.orm import reading_engine

        return reading_engine(lambda: connect(self.path))

    @cached_property
    def _writing_engine(self) -> "Engine":
        from deckwright.storage.orm import writing_engine

        return writing_engine(self._writer)

    def _read_data_version(self) -> int:
        """SQLite raises this number for every commit but this connection's own."""
        return int(self._writer.execute("PRAGMA data_version").fetchone()[0])
