"""Turns the text of a query into a tree. Every node and error knows where in the text it stands."""

import re
import unicodedata
from collections.abc import Container
from dataclasses import dataclass

from deckwright.engine import limits
from deckwright.engine.errors import InputError

EXACT_NAME = "!"
KEY_AND_OPERATOR = re.compile(r"([A-Za-z][A-Za-z0-9_-]*)(!=|<=|>=|:<=|:>=|:<|:>|:|=|<|>)")
_SPACED_COMPARISON = re.compile(r"([A-Za-z][A-Za-z0-9_-]*) *(!=|<=|>=|=|<|>) +")
_WORD = re.compile(r'[^ ()"]*')
_PLAIN = str.maketrans("“”„「」‐‑–—−", '"""""-----')


class QueryError(InputError):
    """A mistake in a query, at `text[start:end]`."""

    def __init__(self, message: str, start: int = 0, end: int = 0) -> None:
        super().__init__(message)
        self.start = start
        self.end = max(end, start + 1)


@dataclass(frozen=True, slots=True)
class Term:
    """`key` is empty for a bare word, a phrase, or an exact name (whose operator is `EXACT_NAME`)."""

    key: str
    operator: str
    value: str
    start: int
    end: int
    value_start: int

    def value_error(self, message: str) -> QueryError:
        return QueryError(message, self.value_start, self.end)


@dataclass(frozen=True, slots=True)
class Not:
    part: "Node"
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Joined:
    """All of the parts, or any of them. Its span includes its brackets, if it has them."""

    any_of: bool
    parts: tuple["Node", ...]
    start: int
    end: int


Node = Term | Not | Joined


def parse(text: str, keys: Container[str] = ()) -> Joined:
    """The terms that must all hold. A word that ends in a colon is part of a name, unless it is one of `keys`."""
    if len(text) > limits.QUERY_CHARACTERS:
        message = f"A search can be at most {limits.QUERY_CHARACTERS:,} characters long."
        raise QueryError(message, limits.QUERY_CHARACTERS, len(text))
    return _Parser(plain(text), keys).query()


def plain(text: str) -> str:
    """Full-width and typographic marks as ASCII, one for one, so that positions stay true."""
    return "".join(_plain_character(character) for character in text.translate(_PLAIN))


def quote(value: str) -> str:
    """A value as it must be typed."""
    return value if value and _WORD.fullmatch(plain(value)) else '"' + plain(value).replace('"', '\\"') + '"'


def _plain_character(character: str) -> str:
    if character.isspace():
        return " "
    return unicodedata.normalize("NFKC", character) if "！" <= character <= "～" else character


class _Parser:
    def __init__(self, text: str, keys: Container[str]) -> None:
        self._keys = keys
        self._text = text
        self._at = 0
        self._depth = 0

    def query(self) -> Joined:
        node = self._alternatives()
        if self._peek() == ")":
            raise QueryError('This ")" closes nothing.', self._at)
        return Joined(False, (node,), node.start, node.end) if node.any_of else node

    def _peek(self) -> str:
        while self._text.startswith(" ", self._at):
            self._at += 1
        return self._text[self._at : self._at + 1]

    def _at_word(self, word: str) -> bool:
        self._peek()
        end = self._at + len(word)
        return self._text[self._at : end].lower() == word and self._text[end : end + 1] in ("", " ", "(", ")", '"')

    def _alternatives(self) -> Joined:
        options = [self._sequence()]
        while self._at_word("or"):
            at = self._at
            self._at += 2
            options.append(self._sequence())
            if not (options[-2].parts and options[-1].parts):
                raise QueryError('"or" needs something on each side.', at, at + 2)
        if len(options) == 1:
            return options[0]
        parts = tuple(option.parts[0] if len(option.parts) == 1 else option for option in options)
        return Joined(True, parts, options[0].start, options[-1].end)

    def _sequence(self) -> Joined:
        parts: list[Node] = []
        while self._peek() not in ("", ")") and not self._at_word("or"):
            if parts and self._at_word("and"):
                self._at += 3
            elif self._at_word("-"):  # a dash that stands alone is part of a name
                if self._text[self._at + 1 : self._at + 2] in ("(", '"'):
                    parts.append(self._part())
                else:
                    self._at += 1
            else:
                parts.append(self._part())
        return Joined(False, tuple(parts), parts[0].start if parts else self._at, parts[-1].end if parts else self._at)

    def _part(self) -> Node:
        start = self._at
        first = self._text[start : start + 1]
        if first not in ("-", "("):
            return self._term()
        self._depth += 1
        if self._depth > limits.NESTING:
            raise QueryError(f"A search can be nested at most {limits.NESTING} levels deep.", start)
        self._at += 1
        node: Node
        if first == "-":
            negated = self._part()
            node = Not(negated, start, negated.end)
        else:
            inner = self._alternatives()
            if self._peek() != ")":
                raise QueryError('This "(" is never closed.', start)
            self._at += 1
            if not inner.parts:
                raise QueryError("These brackets are empty.", start, self._at)
            node = Joined(inner.any_of, inner.parts, start, self._at)
        self._depth -= 1
        return node

    def _term(self) -> Term:
        start, key, operator = self._at, "", ""
        if head := _SPACED_COMPARISON.match(self._text, start) or KEY_AND_OPERATOR.match(self._text, start):
            key, operator, self._at = head[1].lower(), head[2].removeprefix(":") or ":", head.end()
        elif self._text.startswith(EXACT_NAME, start):
            operator, self._at = EXACT_NAME, start + 1
        value_start = self._at
        value = self._value()
        if not value and operator == ":" and key not in self._keys:
            return Term("", "", f"{key}:", start, self._at, start)
        if not value.strip():
            written = self._text[start:value_start].strip()
            message = f'"{written}" needs a value after it.' if written else "There is nothing to look for here."
            raise QueryError(message, min(start, len(self._text) - 1), self._at)
        return Term(key, operator, value, start, self._at, value_start)

    def _value(self) -> str:
        start = self._at
        if not self._text.startswith('"', start):
            word = _WORD.match(self._text, start)
            assert word is not None
            self._at = word.end()
            return word[0]
        end = self._text.find('"', start + 1)
        while end > 0 and self._text[end - 1] == "\\":
            end = self._text.find('"', end + 1)
        if end < 0:
            raise QueryError("This quotation mark is never closed.", start, len(self._text))
        self._at = end + 1
        return self._text[start + 1 : end].replace('\\"', '"')
