"""Owned counts, and what a deck still lacks."""

from collections import Counter
from collections.abc import Mapping

from sqlmodel import func, select

from deckwright.engine.card import card_number
from deckwright.engine.deck import Deck
from deckwright.engine.game import Game
from deckwright.services.changes import Change, Changes, Topic
from deckwright.services.decks import Decks
from deckwright.services.history import History, ReplaceRows
from deckwright.storage.library import Library
from deckwright.storage.tables import HoldingRow


class Collection:
    def __init__(self, library: Library, history: History, changes: Changes, decks: Decks) -> None:
        self._library = library
        self._history = history
        self._decks = decks
        self._by_printing: dict[Game, dict[str, int]] = {}
        changes.listen(self._follow)

    def by_printing(self, game: Game) -> Mapping[str, int]:
        if game not in self._by_printing:
            query = select(HoldingRow.printing, func.sum(HoldingRow.count)).where(HoldingRow.game == game.id)
            with self._library.reading() as session:
                self._by_printing[game] = dict(session.exec(query.group_by(HoldingRow.printing)).all())
        return self._by_printing[game]

    def by_number(self, game: Game) -> Counter[str]:
        owned: Counter[str] = Counter()
        for printing, count in self.by_printing(game).items():
            owned[card_number(printing)] += count
        return owned

    def free(self, game: Game) -> Counter[str]:
        """Copies by card number that no built deck holds."""
        free = self.by_number(game)
        for stored in self._decks.all(game):
            if stored.built:
                free -= stored.deck.copies()
        return free

    def missing(self, game: Game, deck: Deck) -> Counter[str]:
        """Copies by card number that the deck needs and the user does not own, in any printing."""
        return deck.copies() - self.by_number(game)

    def set_owned(self, game: Game, printing: str, count: int) -> None:
        where = {"game": game.id, "printing": printing}
        rows = [{**where, "count": count}] if count > 0 else []
        change = Change(Topic.COLLECTION, game.id, (printing,))
        self._history.run(f"own {count} of {printing}", ReplaceRows(HoldingRow, where, rows, change))

    def _follow(self, change: Change) -> None:
        if change.topic is Topic.COLLECTION:
            self._by_printing = {}
