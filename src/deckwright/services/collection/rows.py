"""Holdings in the library. Rows travel as plain tuples, since a collection may have a hundred thousand."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from deckwright.services.changes import Change, Topic
from deckwright.services.collection.holdings import Holding, merged

if TYPE_CHECKING:
    from sqlmodel import Session

_COLUMNS = 'printing, "count", language, condition, location, price_cents, note'
_IDS_IN_QUERY = 500

Scope = Sequence[str] | None  # printing ids; None is the game's whole collection
Query = Callable[..., Sequence[Any]]  # such as `Library.query`


def read_holdings(query: Query, game_id: str, printings: Scope = None) -> list[Holding]:
    """Each printing's holdings come oldest first."""
    rows = _select(query, f"SELECT {_COLUMNS} FROM holding WHERE {{}} ORDER BY printing, id", game_id, printings)
    return list(map(Holding._make, rows))


def read_counts(query: Query, game_id: str, printings: Scope = None) -> dict[str, int]:
    statement = 'SELECT printing, sum("count") FROM holding WHERE {} GROUP BY printing'
    return dict(_select(query, statement, game_id, printings))


def read_spending(query: Query, game_id: str) -> dict[str, int]:
    """Cents paid by printing id, for the copies that have a price."""
    statement = (
        'SELECT printing, total("count" * price_cents) FROM holding WHERE {} AND price_cents > 0 GROUP BY printing'
    )
    return {printing: int(cents) for printing, cents in _select(query, statement, game_id, None)}


@dataclass(frozen=True, slots=True)
class PutHoldings:
    """Put `holdings` in place of all that is held of `printings`."""

    game_id: str
    printings: Scope
    holdings: Sequence[Holding]

    @property
    def change(self) -> Change:
        return Change(Topic.COLLECTION, self.game_id, tuple(self.printings or ()))

    @property
    def size(self) -> int:
        return len(self.holdings)

    def run(self, session: "Session") -> "PutHoldings":
        inverse = replace(self, holdings=read_holdings(_within(session), self.game_id, self.printings))
        self.write(session)
        return inverse

    def write(self, session: "Session") -> None:
        connection = session.connection()
        for where, values in _conditions(self.game_id, self.printings):
            connection.exec_driver_sql(f"DELETE FROM holding WHERE {where}", values)
        if self.holdings:
            # In the order of the index, so that a large insert does not jump between its pages.
            rows = [(self.game_id, *holding) for holding in sorted(self.holdings, key=attrgetter("printing"))]
            connection.exec_driver_sql(f"INSERT INTO holding (game, {_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)


@dataclass(frozen=True, slots=True)
class AddHoldings:
    """Add copies, or take them away with a negative count.

    What is held is read inside the transaction, so an edit made by another process just before is kept.
    """

    game_id: str
    holdings: Sequence[Holding]

    @property
    def change(self) -> Change:
        return Change(Topic.COLLECTION, self.game_id, tuple(dict.fromkeys(each.printing for each in self.holdings)))

    @property
    def size(self) -> int:
        return len(self.holdings)

    def run(self, session: "Session") -> PutHoldings:
        printings = self.change.keys
        before = read_holdings(_within(session), self.game_id, printings)
        PutHoldings(self.game_id, printings, merged([*before, *self.holdings])).write(session)
        return PutHoldings(self.game_id, printings, before)


def _within(session: "Session") -> Query:
    return lambda statement, *values: session.connection().exec_driver_sql(statement, values).fetchall()


def _conditions(game_id: str, printings: Scope) -> Iterator[tuple[str, tuple[str, ...]]]:
    if printings is None:
        yield "game = ?", (game_id,)
        return
    for start in range(0, len(printings), _IDS_IN_QUERY):
        some = printings[start : start + _IDS_IN_QUERY]
        yield f"game = ? AND printing IN ({', '.join('?' * len(some))})", (game_id, *some)


def _select(query: Query, statement: str, game_id: str, printings: Scope) -> Iterator[Any]:
    for where, values in _conditions(game_id, printings):
        yield from query(statement.format(where), *values)
