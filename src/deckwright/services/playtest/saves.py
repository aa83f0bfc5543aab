"""Saved games in the library: the one in progress, the one before it, and those that the user named."""

import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from sqlmodel import col, select

from deckwright.engine.errors import InputError
from deckwright.engine.game import Game
from deckwright.services.changes import Change, Topic
from deckwright.services.decks import new_id
from deckwright.services.history import ReplaceRows
from deckwright.services.playtest.match import Match
from deckwright.services.playtest.save_format import Opened, read_match, snapshot, write_match
from deckwright.services.workspace import Workspace
from deckwright.storage.library import timestamp
from deckwright.storage.tables import SavedGameRow


@dataclass(frozen=True, slots=True)
class SavedGame:
    id: str
    name: str
    updated: str


class SavedGames:
    def __init__(self, workspace: Workspace, game: Game) -> None:
        self._workspace, self._game = workspace, game
        self._current, self._previous = f"current-{game.id}", f"previous-{game.id}"
        self._lock = threading.Lock()
        self._serials = count(1)
        self._written = 0

    def all(self) -> list[SavedGame]:
        """Newest first, without the game in progress."""
        query = select(SavedGameRow.id, SavedGameRow.name, SavedGameRow.updated)
        query = query.where(SavedGameRow.game == self._game.id, SavedGameRow.id != self._current)
        with self._workspace.library.reading() as session:
            return [SavedGame(*row) for row in session.exec(query.order_by(col(SavedGameRow.updated).desc()))]

    def open(self, save_id: str) -> Opened:
        row = self._row(save_id)
        if row is None:
            raise InputError("That saved game no longer exists.")
        return read_match(self._game, row.content)

    def save(self, match: Match, name: str) -> str:
        save_id, name = new_id(), " ".join(name.split()) or match.plan.title
        self._workspace.history.run(f"save {name}", self._put(save_id, name, write_match(match)))
        return save_id

    def delete(self, saved: SavedGame) -> None:
        self._workspace.history.run(f"delete {saved.name}", self._replace(saved.id, []))

    def resume(self) -> Opened | None:
        """The game that was in progress. One that cannot be opened moves to the list, so that nothing overwrites it."""
        row = self._row(self._current)
        if row is None:
            return None
        try:
            return read_match(self._game, row.content)
        except InputError:
            kept = self._put(new_id(), f"Could not be resumed: {row.name}", row.content)
            self._workspace.history.run_untracked(kept, self._replace(self._current, []))
            raise

    def autosave(self, match: Match) -> Callable[[], None]:
        """The work of storing the match as it stands now, for any thread. An older one never overwrites a newer."""
        serial, name, encode = next(self._serials), match.plan.title, snapshot(match)

        def write() -> None:
            command = self._put(self._current, name, encode())
            with self._lock:
                if serial > self._written:
                    self._workspace.history.run_untracked(command)
                    self._written = serial

        return write

    def set_aside(self, match: Match) -> None:
        """Keep an unfinished game that another is about to replace."""
        if match.actions and match.states[-1].outcome is None and not match.plan.replay:
            name = f"Last unfinished game: {match.plan.title}"
            self._workspace.history.run_untracked(self._put(self._previous, name, write_match(match)))

    def _row(self, save_id: str) -> SavedGameRow | None:
        with self._workspace.library.reading() as session:
            return session.get(SavedGameRow, save_id)

    def _put(self, save_id: str, name: str, content: bytes) -> ReplaceRows:
        row = {"id": save_id, "game": self._game.id, "name": name, "content": content, "updated": timestamp()}
        return self._replace(save_id, [row])

    def _replace(self, save_id: str, rows: Sequence[Mapping[str, object]]) -> ReplaceRows:
        return ReplaceRows("saved_game", {"id": save_id}, rows, Change(Topic.PLAYTESTS, self._game.id, (save_id,)))
