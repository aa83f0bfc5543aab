"""Each game's ban list: the bundled one with the user's own entries."""

from sqlmodel import select

from deckwright.engine.game import Game
from deckwright.engine.restrictions import BanList, Restriction
from deckwright.services.changes import Change, Changes, Topic
from deckwright.services.history import History
from deckwright.storage.library import Library
from deckwright.storage.tables import RestrictionRow


class BanLists:
    def __init__(self, library: Library, history: History, changes: Changes) -> None:
        self._library = library
        self._history = history
        self._lists: dict[Game, BanList] = {}
        changes.listen(self._follow)

    def of(self, game: Game) -> BanList:
        if game not in self._lists:
            self._lists[game] = game.decks.bundled_ban_list().amended(self.own_entries(game))
        return self._lists[game]

    def own_entries(self, game: Game) -> list[Restriction]:
        with self._library.reading() as session:
            rows = session.exec(select(RestrictionRow).where(RestrictionRow.game == game.id))
            return [Restriction.from_data(row.content) for row in rows]

    def _follow(self, change: Change) -> None:
        if change.topic is Topic.BAN_LIST:
            self._lists = {}
