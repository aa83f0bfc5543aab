"""Conditions as users write them, turned into the cards that they want."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from deckwright.engine.deck import MAIN, Deck
from deckwright.engine.errors import InputError
from deckwright.engine.odds import Want
from deckwright.engine.query import Results
from deckwright.engine.query.syntax import plain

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
