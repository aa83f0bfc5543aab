"""What a printed deck shows, gathered as plain values so that drawing needs no game."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from deckwright.engine.card import CardPool, natural_key
from deckwright.engine.card_rules import TextBox
from deckwright.engine.deck import Deck
from deckwright.engine.deck_rules import Group
from deckwright.engine.game import Game

_UNKNOWN = Group(1 << 30, "Unknown")


@dataclass(frozen=True, slots=True)
class PrintedCard:
    printing: str
    copies: int
    name: str = "Unknown card"
    category: str = ""
    colors: tuple[str, ...] = ()
    facts: Sequence[tuple[str, str]] = ()  # (title, value)
    texts: Sequence[TextBox] = ()
    group: Group = _UNKNOWN
    category_rank: int = 0  # gives each kind of card its own frame in a game without colours


@dataclass(frozen=True, slots=True)
class PrintedSection:
    title: str
    cards: Sequence[PrintedCard]

    @property
    def size(self) -> int:
        return sum(card.copies for card in self.cards)


def printed_sections(game: Game, pool: CardPool[Any], deck: Deck) -> list[PrintedSection]:
    """Every section of the game, even an empty one, with its cards in the order of the deck list."""
    sections = []
    categories = sorted({card.category for card in pool})
    for section in game.decks.sections:
        cards = [_printed(game, pool, categories, *entry) for entry in deck.section(section.id).items()]
        cards.sort(key=lambda card: (card.group.order, card.group.title, natural_key(card.printing)))
        sections.append(PrintedSection(section.title, cards))
    return sections


def _printed(game: Game, pool: CardPool[Any], categories: list[str], printing: str, copies: int) -> PrintedCard:
    card = pool.get(printing)
    if card is None:
        return PrintedCard(printing, copies)
    shown_elsewhere = (None, card.category, "/".join(card.colors), card.rarity)
    values = ((field.title, field.value_of(card)) for field in game.cards.fields)
    facts = [(title, str(value)) for title, value in values if value not in shown_elsewhere]
    group = game.decks.groupings[0].group_of(card)
    texts, rank = game.cards.texts(card), categories.index(card.category)
    return PrintedCard(printing, copies, card.name, card.category, card.colors, facts, texts, group, rank)
