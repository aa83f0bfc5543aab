"""A game's own deck formats. The default gives any game text lists, spreadsheets and Deckwright's JSON."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from deckwright.engine.card import CardPool
from deckwright.engine.deck import Deck
from deckwright.engine.deck_io.reading import DeckReading

if TYPE_CHECKING:
    from deckwright.engine.deck_io.lookup import Lookup


@dataclass(frozen=True, slots=True)
class Export:
    """A text form of a deck. `id` is the value of `convert --to`."""

    id: str
    title: str
    extension: str
    write: Callable[[Deck, CardPool[Any]], str]
    omits: Callable[[Deck], list[str]]  # what this deck has that the form cannot hold


def id_pattern(number: str) -> re.Pattern[str]:
    """Finds a card number of this shape, with any printing suffix, where it stands as a word."""
    return re.compile(rf"(?<![a-z0-9])(?:{number})(?:_P[0-9]{{1,3}})?(?:-Errata)?(?:-J)?(?![a-z0-9])", re.I | re.ASCII)


class DeckFormats:
    # The shape by which a card that the pool lacks is still seen to be a card. A known number may have any shape.
    card_id = id_pattern(r"[a-z][a-z0-9]{0,7}(?:-[a-z][a-z0-9]{0,7})?-[a-z]{0,2}[0-9]{2,4}")
    section_words: Mapping[str, str] = MappingProxyType({})  # more words that head a section, with its id
    exports: tuple[Export, ...] = ()

    def parse_text(self, text: str, lookup: "Lookup") -> list[DeckReading] | None:
        """The decks in a code, link or other format of this game's own, or `None` if the text is none of them."""
        return None

    def parse_json(self, data: object, lookup: "Lookup") -> list[DeckReading] | None:
        return None
