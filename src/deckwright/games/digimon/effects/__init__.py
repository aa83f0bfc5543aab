"""Compiles printed card text into effect trees."""

from functools import cache

from deckwright.games.digimon.card import DigimonCard
from deckwright.games.digimon.effects.tree import CompiledCard, Manual

__all__ = ["compile_card", "text_has"]


@cache
def compile_card(card: DigimonCard) -> CompiledCard:
    return CompiledCard(tuple(Manual(text, "not read") for text in card.wording if text))


def text_has(card: DigimonCard, word: str) -> bool:
    """Whether the card has `word` "in its text"."""
    return word.lower() in " ".join((card.name, *card.traits, *card.wording)).lower()
