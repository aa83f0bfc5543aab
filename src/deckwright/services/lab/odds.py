"""Questions about the odds, as users put them: conditions that are search queries with a count."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from deckwright.engine.card import CardPool
from deckwright.engine.deck import MAIN, Deck
from deckwright.engine.errors import CancelledError, InputError
from deckwright.engine.game import Game
from deckwright.engine.odds import Want
from deckwright.engine.odds_of_deck import DeckOdds, KeyFigure
from deckwright.engine.query import QueryError, Results
from deckwright.engine.query.syntax import plain

_CHARTED_TURNS = 8
_COUNT = re.compile(r" *([0-9]{1,4}) ?[xX×] +(.*)")


@dataclass(frozen=True, slots=True)
class Condition:
    query: str
    count: int = 1

    @classmethod
    def read(cls, text: str) -> "Condition":
        """A search query, after an optional count such as `2x`."""
        written = _COUNT.fullmatch(plain(text))
        condition = cls(written[2], int(written[1])) if written else cls(text)
        if not condition.query.strip():
            raise InputError("A condition needs a search query.")
        if condition.count < 1:
            raise InputError("A condition's count must be at least 1.")
        return condition


@dataclass(frozen=True, slots=True)
class Resolved:
    want: Want
    copies: int  # in the main deck
    words: str


def resolve(condition: Condition, deck: Deck, search: Callable[[str], Results[Any]]) -> Resolved:
    """Raises `QueryError`. A card that the card list lacks can still be asked for by its number."""
    results, copies = search(condition.query), deck.copies(MAIN)
    numbers = ({card.number for card in results.cards} | {condition.query.strip().upper()}) & copies.keys()
    return Resolved(Want(frozenset(numbers), condition.count), sum(copies[number] for number in numbers), results.words)


@dataclass(frozen=True, slots=True)
class Answer:
    meanings: list[Resolved | QueryError | None]  # one for each condition; None for an empty one
    groups: list[KeyFigure]
    cards: list[KeyFigure]
    chance: float | None = None  # None while there is no condition, or one has a mistake
    by_turn: tuple[float, ...] = ()  # the opening hand, then turns 1 on
    draws: str = ""


@dataclass(frozen=True, slots=True)
class Question:
    """All that the odds page asks at once."""

    conditions: tuple[Condition, ...]
    turn: int | None = None
    second: bool = False
    mulligan: bool = False

    def answer(
        self,
        game: Game,
        deck: Deck,
        pool: CardPool[Any],
        search: Callable[[str], Results[Any]],
        cancelled: Callable[[], bool] = lambda: False,
    ) -> Answer:
        odds = DeckOdds(game, deck, pool)
        meanings: list[Resolved | QueryError | None] = []
        for condition in self.conditions:
            try:
                meanings.append(resolve(condition, deck, search) if condition.query.strip() else None)
            except QueryError as mistake:
                meanings.append(mistake)
        cards = [replace(figure, title=pool[number].label) for number, figure in odds.card_figures().items()]
        answer = Answer(meanings, odds.key_figures(), cards)
        wants = [meaning.want for meaning in meanings if isinstance(meaning, Resolved)]
        if not wants or any(isinstance(meaning, QueryError) for meaning in meanings):
            return answer

        def chance(turn: int | None) -> float:
            if cancelled():
                raise CancelledError
            return odds.chance(wants, turn, second=self.second, mulligan=self.mulligan)

        return replace(
            answer,
            chance=chance(self.turn),
            by_turn=tuple(chance(turn or None) for turn in range(_CHARTED_TURNS + 1)),
            draws=odds.counted_draws(self.turn, second=self.second, mulligan=self.mulligan),
        )
