"""Trees in plain English of our own. Importing a module adds the sentences for its nodes."""

from deckwright.games.digimon.effects.english import abilities, effects, things  # noqa: F401
from deckwright.games.digimon.effects.english.phrases import say
from deckwright.games.digimon.effects.tree import Node

__all__ = ["describe"]


def describe(node: Node) -> str:
    """Any node as a sentence."""
    text = say(node)
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", ".”")) else ".")
