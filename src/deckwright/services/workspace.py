"""One user's data, opened."""

from collections.abc import Iterable
from pathlib import Path
from typing import Self

from deckwright.engine.errors import InputError
from deckwright.engine.game import Game
from deckwright.services.backups import Backups, ready_library
from deckwright.services.ban_list import BanLists
from deckwright.services.catalogue import Catalogue
from deckwright.services.changes import Change, Changes, Topic
from deckwright.services.collection.store import Collection
from deckwright.services.decks import Decks
from deckwright.services.history import History
from deckwright.services.home import Home
from deckwright.services.settings import Settings
from deckwright.storage.library import Library


class Workspace:
    """Holds the services that keep state. Those that keep none take a workspace as an argument."""

    def __init__(self, games: Iterable[Game], home: Path | str | None = None) -> None:
        self.games = {game.id: game for game in games}
        self.home = Home.find(home)
        ready_library(self.home)
        self.library = Library(self.home.library)
        self.changes = Changes()
        self.history = History(self.library, self.changes)
        self.settings = Settings(self.library, self.history, self.changes)
        self.catalogue = Catalogue(self.home, self.library, self.changes)
        self.ban_lists = BanLists(self.library, self.history, self.changes)
        self.decks = Decks(self.games, self.library, self.history, self.changes, self.catalogue, self.ban_lists)
        self.collection = Collection(self.games, self.library, self.history, self.changes, self.catalogue, self.decks)
        self.backups = Backups(self.home, self.changes)
        for game in self.games.values():
            game.play.use_cache(self.home.cache / game.id)
            self._add_examples_once(game)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def game(self, game_id: str | None = None) -> Game:
        """The game with this id, or the default one."""
        if game_id is None:
            return next(iter(self.games.values()))
        if game_id.lower() not in self.games:
            raise InputError(f'There is no game "{game_id}". Use {" or ".join(self.games)}.')
        return self.games[game_id.lower()]

    def follow_library(self) -> bool:
        """Take up what another process or a restore has written. Returns whether there was anything."""
        if not self.library.changed_elsewhere():
            return False
        self.history.clear()  # undoing now could overwrite that work
        for topic in Topic:
            self.changes.announce(Change(topic))
        return True

    def close(self) -> None:
        self.backups.take_if_due()
        self.library.close()

    def _add_examples_once(self, game: Game) -> None:
        key = f"examples_added.{game.id}"
        if not self.settings.get(key):
            examples = self.decks.examples(game)
            self.history.run_untracked(*map(self.decks.put_command, examples), self.settings.command(key, True))
