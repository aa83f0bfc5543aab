"""The search language's built-in help, drawn from the keys that a game really has."""

from dataclasses import dataclass
from typing import Any

from deckwright.engine.query.vocabulary import Vocabulary
from deckwright.engine.search_schema import SearchSchema


@dataclass(frozen=True, slots=True)
class HelpEntry:
    syntax: str
    meaning: str
    example: str = ""


_BASICS = (
    HelpEntry("word", "part of a name or number; case and accents do not matter"),
    HelpEntry('"a phrase"', "these words together"),
    HelpEntry('!"a name"', "exactly this name"),
    HelpEntry("a b", "both"),
    HelpEntry("a or b", "either; ( ) group terms"),
    HelpEntry("-a", "not"),
    HelpEntry(": = != < <= > >=", "compare; a card without the value matches no comparison"),
    HelpEntry("a/b", "several values, where : is includes, = is exactly and <= is within"),
)
_SETTINGS = (
    HelpEntry("order", "sort by any key; a leading - reverses", "order:name"),
    HelpEntry("unique", "cards, prints or names", "unique:prints"),
)


def help_sections(schema: SearchSchema[Any]) -> dict[str, tuple[HelpEntry, ...]]:
    vocabulary = Vocabulary(schema)
    return {
        "Writing a search": _BASICS,
        "Keys": tuple(HelpEntry(", ".join(key.names), key.title, key.example) for key in vocabulary.keys),
        "Kinds of card": tuple(HelpEntry(term, title, term) for term, title in vocabulary.flag_titles.items()),
        "Order and printings": _SETTINGS,
    }
