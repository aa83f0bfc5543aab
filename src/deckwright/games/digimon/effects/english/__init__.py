"""Trees in plain English of our own. Importing a module adds the sentences for its nodes."""

import re

from deckwright.games.digimon.effects.english import abilities, amounts, conditions, effects, modifiers, things  # noqa: F401
from deckwright.games.digimon.effects.english.phrases import THIS, say
from deckwright.games.digimon.effects.tree import Node

__all__ = ["describe"]

_SLOT_MARK = re.compile(r" \(#\d+\)")
_SENTENCE_START = re.compile(r"(?:^|(?<=\. ))[a-z]")


def describe(node: Node, this: str = "this card") -> str:
    """Any node as a sentence, in which what has the ability is called `this`."""
    text = say(node).replace(THIS, this)
    if len(set(_SLOT_MARK.findall(text))) == 1:  # steps need numbers only where two could be confused
        text = _SLOT_MARK.sub("", text)
    text = _SENTENCE_START.sub(lambda letter: letter[0].upper(), text)
    return text if text.endswith(".") else text + "."
