"""SQLModel sessions. This takes a third of a second to import, so the window paints before it does."""

import sqlite3
from collections.abc import Callable

from sqlalchemy import Connection, Engine, QueuePool, StaticPool, Table, event
from sqlmodel import Session, SQLModel, create_engine, select

from deckwright.storage import tables

__all__ = ["Session", "reading_engine", "select", "table_named", "tables", "writing_engine"]


def reading_engine(connect: Callable[[], sqlite3.Connection]) -> Engine:
    return _beginning_with("BEGIN", create_engine("sqlite://", creator=connect, poolclass=QueuePool))


def writing_engine(connection: sqlite3.Connection) -> Engine:
    # A writer takes its lock at once, since upgrading a read lock fails instead of waiting.
    engine = create_engine("sqlite://", creator=lambda: connection, poolclass=StaticPool)
    return _beginning_with("BEGIN IMMEDIATE", engine)


def table_named(name: str) -> Table:
    return SQLModel.metadata.tables[name]


def _beginning_with(statement: str, engine: Engine) -> Engine:
    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        connection.exec_driver_sql(statement)

    return engine
