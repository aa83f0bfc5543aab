"""Each key's values for every card of a pool, folded when a query first needs them."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, Generic

from deckwright.engine.card import C, CardPool
from deckwright.engine.query.vocabulary import NAME, SET
from deckwright.engine.search_schema import Key, NumberKey, SetKey, TextKey
from deckwright.engine.text import fold

EDGE = "\0"  # between a card's texts, so that one substring test finds a part or a whole
FEW_CARDS = 300  # so few that nothing about them is slow
_PADDING = re.compile(r"(?<!\d)0+(?=\d)")


def tidy(text: str) -> str:
    return " ".join(fold(text).replace(EDGE, "").split())


def unpadded(number: str) -> str:
    return _PADDING.sub("", number)


def set_value(key: Key[Any], value: str) -> str:
    return unpadded(tidy(value)) if key is SET else tidy(value)


class Columns(Generic[C]):
    """A row is a card's place in the pool. Threads may share this: a column is built whole, then stored."""

    def __init__(self, pool: CardPool[C]) -> None:
        self.pool = pool
        self.cards = list(pool)
        self.all_rows = frozenset(range(len(self.cards)))
        self._built: dict[tuple[str, tuple[str, ...]], Any] = {}

    def _once(self, kind: str, key: Key[Any], build: Callable[[], Any]) -> Any:
        if (kind, key.names) not in self._built:
            self._built[kind, key.names] = build()
        return self._built[kind, key.names]

    def texts(self, key: TextKey[Any]) -> list[str]:
        def build() -> list[str]:
            return [EDGE + "".join(tidy(text) + EDGE for text in key.texts_of(card) if text) for card in self.cards]

        column: list[str] = self._once("texts", key, build)
        return column

    def is_ready(self, key: Key[Any]) -> bool:
        """Whether using this key costs next to nothing."""
        if len(self.cards) <= FEW_CARDS or not isinstance(key, TextKey | SetKey):
            return True
        return ("texts" if isinstance(key, TextKey) else "spellings", key.names) in self._built

    def numbers(self, key: NumberKey[Any]) -> dict[int, list[int]]:
        """The rows that have each number."""
        column: dict[int, list[int]] = self._once("numbers", key, lambda: _rows_by(map(key.numbers_of, self.cards)))
        return column

    def sets(self, key: SetKey[Any]) -> dict[frozenset[str], list[int]]:
        """The rows that have each combination of values."""

        def build() -> dict[frozenset[str], list[int]]:
            column: dict[frozenset[str], list[int]] = {}
            for values, rows in _rows_by([tuple(key.values_of(card))] for card in self.cards).items():
                column.setdefault(frozenset(set_value(key, value) for value in values if value), []).extend(rows)
            return column

        column: dict[frozenset[str], list[int]] = self._once("sets", key, build)
        return column

    def spellings(self, key: SetKey[Any] | TextKey[Any]) -> dict[str, str]:
        """Each distinct value as printed, by its folded form."""

        def build() -> dict[str, str]:
            values_of = key.values_of if isinstance(key, SetKey) else key.texts_of
            printed = dict.fromkeys(value for card in self.cards for value in values_of(card) if value)
            return {set_value(key, value): value for value in printed}

        column: dict[str, str] = self._once("spellings", key, build)
        return column

    @cached_property
    def card_numbers(self) -> list[str]:
        return [fold(card.number) for card in self.cards]

    @cached_property
    def row_by_number(self) -> dict[str, int]:
        return {card.number: row for row, card in enumerate(self.cards)}

    @cached_property
    def names_and_numbers(self) -> list[str]:
        return [names + number for names, number in zip(self.texts(NAME), self.card_numbers, strict=True)]

    def row_of(self, typed: str) -> int | None:
        """The card with this number or printing id, however it is padded."""
        card = self.pool.get(self.pool.normalise(typed))
        return None if card is None else self.row_by_number[card.number]


def _rows_by(values_of_rows: Iterable[Iterable[Any]]) -> dict[Any, list[int]]:
    rows: dict[Any, list[int]] = {}
    for row, values in enumerate(values_of_rows):
        for value in values:
            rows.setdefault(value, []).append(row)
    return rows
