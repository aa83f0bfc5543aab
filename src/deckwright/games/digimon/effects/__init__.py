"""Compiles printed card text into effect trees, and says in our own words what they do. See `docs/card-effects.md`."""

from deckwright.games.digimon.effects.english import describe
from deckwright.games.digimon.effects.meanings import glossary
from deckwright.games.digimon.effects.printed import digivolve_cost, keywords_of, text_has
from deckwright.games.digimon.effects.readings import explain, rendered_texts
from deckwright.games.digimon.effects.trees import compile_card, prepare, use_cache

__all__ = [
    "compile_card",
    "describe",
    "digivolve_cost",
    "explain",
    "glossary",
    "keywords_of",
    "prepare",
    "rendered_texts",
    "text_has",
    "use_cache",
]
