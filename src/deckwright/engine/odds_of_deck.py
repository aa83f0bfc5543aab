"""Exact odds for one deck under its game's deal."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from deckwright.engine import odds
from deckwright.engine.card import CardPool
from deckwright.engine.deck import MAIN, Deck
from deckwright.engine.deck_rules import Group
from deckwright.engine.errors import InputError
from deckwright.engine.game import Game
from deckwright.engine.odds import Want
from deckwright.engine.query import SearchIndex
from deckwright.engine.text import counted


@dataclass(frozen=True, slots=True)
class KeyFigure:
    """Chances, from 0 to 1, for at least one of some cards. `None` where the game has no such rule."""

    title: str
    copies: int
    opening: float
    with_mulligan: float | None
    set_aside: float | None  # at least one copy is dealt face down, as Digimon's security is
    all_set_aside: float | None


class DeckOdds:
    """Only the main deck is drawn from. Cards that the pool lacks still take their place in it."""

    def __init__(self, game: Game, deck: Deck, pool: CardPool[Any]) -> None:
        self.draws = game.play.draws
        self.copies = deck.copies(MAIN)
        self.size = self.copies.total()
        self._game = game
        self._cards = CardPool(card for number in self.copies if (card := pool.get(number)))
        self._keepers: set[str] | None = None
        if self.draws.forced_redraw_unless:
            found = SearchIndex(self._cards, game.search).search(self.draws.forced_redraw_unless)
            self._keepers = {card.number for card in found.cards}

    @property
    def can_deal(self) -> bool:
        return self.size >= self.draws.opening_hand and self._keepers != set()

    def chance(
        self, wants: Sequence[Want], turn: int | None = None, *, second: bool = False, mulligan: bool = False
    ) -> float:
        """The chance of meeting every want by one's own `turn`, or in the opening hand."""
        hand = self.draws.opening_hand
        if self.size < hand:
            raise InputError(f"The deck has {counted(self.size, 'card')} to draw from, too few for a hand of {hand}.")
        if mulligan and not self.draws.mulligan:
            raise InputError(f"{self._game.title} has no mulligan.")
        seen = odds.cards_seen(self.draws, self.size, turn, second)
        return float(odds.chance(self.copies, wants, hand, seen, mulligan=mulligan, redraw_unless=self._keepers))

    def counted_draws(self, turn: int | None = None, *, second: bool = False, mulligan: bool = False) -> str:
        """Which draws `chance` counts, in words."""
        hand = odds.cards_seen(self.draws, self.size, None)
        words = f"Counts the opening hand of {hand}"
        if turn is not None:
            later = odds.cards_seen(self.draws, self.size, turn, second) - hand
            words += f" and {counted(later, 'card')} drawn by turn {turn}"
            if self.draws.first_turn[0] != self.draws.first_turn[1]:
                words += f", going {'second' if second else 'first'}"
        words += f", from a deck of {self.size}."
        if self._keepers is not None:
            words += " A hand that the rules make you redraw is redrawn."
        if mulligan:
            words += " An opening hand that misses is redrawn once."
        return f"{words} Not counted: {self.draws.not_counted}." if self.draws.not_counted else words

    def figure(self, title: str, numbers: Collection[str]) -> KeyFigure:
        copies = sum(self.copies[number] for number in set(numbers))
        wants = [Want(numbers)]
        some, every = odds.chance_set_aside(copies, self.size, self.draws.set_aside)
        return KeyFigure(
            title,
            copies,
            self.chance(wants),
            self.chance(wants, mulligan=True) if self.draws.mulligan else None,
            float(some) if self.draws.set_aside else None,
            float(every) if self.draws.set_aside else None,
        )

    def key_figures(self) -> list[KeyFigure]:
        """A figure for each group of the deck list. Empty while the deck cannot be dealt."""
        groups: dict[Group, set[str]] = {}
        for card in self._cards if self.can_deal else ():
            groups.setdefault(self._game.decks.groupings[0].group_of(card), set()).add(card.number)
        ordered = sorted(groups, key=lambda group: (group.order, group.title))
        return [self.figure(group.title, groups[group]) for group in ordered]

    def card_figures(self) -> dict[str, KeyFigure]:
        """A figure for each known card, by number. Empty while the deck cannot be dealt."""
        cards = self._cards if self.can_deal else ()
        return {card.number: self.figure(card.name, {card.number}) for card in cards}
