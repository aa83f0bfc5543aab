"""What could be typed next: a key, or one of a key's values."""

import re
from dataclasses import dataclass
from typing import Any

from deckwright.engine.card import natural_key
from deckwright.engine.query.columns import tidy
from deckwright.engine.query.index import SearchIndex
from deckwright.engine.query.syntax import KEY_AND_OPERATOR, plain, quote
from deckwright.engine.query.vocabulary import FLAG_KEYS, NAME, ORDER, UNIQUE, UNIQUE_MODES
from deckwright.engine.search_schema import RelationKey, SetKey, TextKey

_TOKEN = re.compile(r'(?:[^ ()"]|"[^"]*"?)+')
_LONGEST_VALUE = 48  # a key with longer values holds sentences, which nobody wants completed
_OTHER_KEYS = {"is": "a kind of card", "has": "a part of a card", ORDER: "sort the results", UNIQUE: "list printings"}


@dataclass(frozen=True, slots=True)
class Completion:
    """Accepting it replaces `query[start:end]` with `text`."""

    text: str
    detail: str
    start: int
    end: int

    def applied_to(self, query: str) -> str:
        return query[: self.start] + self.text + query[self.end :]


def complete(index: SearchIndex[Any], text: str, cursor: int, limit: int = 12) -> list[Completion]:
    """Suggestions for the term that ends at the cursor. A large index offers values only once it is warm."""
    token = next((found for found in _TOKEN.finditer(plain(text)) if found.end() == cursor), None)
    if token is None:
        return []
    typed = token[0].lstrip("-")
    start = cursor - len(typed)
    head = KEY_AND_OPERATOR.match(typed)
    if head is None:
        return [Completion(f"{name}:", title, start, cursor) for name, title in _keys(index, typed.lower())][:limit]
    name, value = head[1].lower(), typed[head.end() :]
    if isinstance(index.vocabulary.by_name.get(name), SetKey) and '"' not in value:
        value = value.rpartition("/")[2]
    needle = tidy(value.strip('"'))
    choices = _values(index, name)
    if needle in choices:
        return []
    fitting = [folded for folded in choices if folded.startswith(needle)][:limit]
    fitting += [folded for folded in choices if f" {needle}" in folded and folded not in fitting][:limit]
    return [Completion(quote(choices[each][0]), choices[each][1], cursor - len(value), cursor) for each in fitting][
        :limit
    ]


def _keys(index: SearchIndex[Any], typed: str) -> list[tuple[str, str]]:
    # One letter is more likely the start of a name.
    if len(typed) < 2:
        return []
    keys = [(key.names, key.title) for key in index.vocabulary.keys]
    keys += [((name,), title) for name, title in _OTHER_KEYS.items()]
    found = [(next((name for name in names if name.startswith(typed)), ""), title) for names, title in keys]
    return [(name, title) for name, title in found if name]


def _holds_sentences(index: SearchIndex[Any], key: TextKey[Any]) -> bool:
    return any(len(text) > _LONGEST_VALUE for card in index.columns.cards for text in key.texts_of(card))


def _values(index: SearchIndex[Any], name: str) -> dict[str, tuple[str, str]]:
    """Each value and a remark on it, by its folded form."""
    vocabulary = index.vocabulary
    if name in FLAG_KEYS:
        flags = [(term.partition(":"), title) for term, title in vocabulary.flag_titles.items()]
        return {value: (value, title) for (key, _, value), title in flags if key == name}
    if name == UNIQUE:
        return {mode: (mode, title) for mode, title in UNIQUE_MODES.items()}
    if name == ORDER:
        keys = [key for key in vocabulary.keys if not isinstance(key, RelationKey)]
        return {key.names[0]: (key.names[0], key.title) for key in keys}
    key = vocabulary.by_name.get(name)
    if isinstance(key, RelationKey):
        key = NAME
    if not isinstance(key, SetKey | TextKey) or not index.columns.is_ready(key):
        return {}
    if isinstance(key, TextKey) and key is not NAME and _holds_sentences(index, key):
        return {}
    spellings = index.columns.spellings(key)
    return {folded: (spellings[folded], "") for folded in sorted(spellings, key=natural_key)}
