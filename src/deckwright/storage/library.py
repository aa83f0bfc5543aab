"""The open library: any number of readers and one writer, on any thread."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from sqlmodel import Session

from deckwright.storage import library_file
from deckwright.storage.errors import storage_errors


def timestamp() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


class Library:
    """Opens a file that is already checked and at the current schema."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._engine = library_file.connect(path)
        self._write_lock = threading.Lock()
        with storage_errors(path):
            self._writer = self._engine.connect()
            self._pragma("journal_mode = WAL")
            self._data_version = self._pragma("data_version")

    @contextmanager
    def reading(self) -> Iterator[Session]:
        with (
            storage_errors(self.path),
            self._engine.connect().execution_options(reading=True) as connection,
            Session(connection) as session,
        ):
            yield session

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """One transaction, which is on the disk when the block ends."""
        with self._write_lock, storage_errors(self.path):
            try:
                with Session(self._writer, expire_on_commit=False) as session:
                    yield session
                    session.commit()
            except BaseException:
                self._writer.rollback()
                self._writer.connection.rollback()  # SQLite keeps the transaction open when a COMMIT fails
                raise

    def changed_elsewhere(self) -> bool:
        """Whether another process has written since the last call."""
        if not self._write_lock.acquire(blocking=False):
            return False
        try:
            with storage_errors(self.path):
                before, self._data_version = self._data_version, self._pragma("data_version")
            return before != self._data_version
        finally:
            self._write_lock.release()

    def close(self) -> None:
        with self._write_lock:
            self._writer.close()
            self._engine.dispose()

    def _pragma(self, statement: str) -> object:
        # Straight to the driver, since SQLAlchemy would begin a transaction.
        with closing(self._writer.connection.cursor()) as cursor:
            cursor.execute(f"PRAGMA {statement}")
            return cursor.fetchone()
