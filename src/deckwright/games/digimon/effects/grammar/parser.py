"""Memoised, backtracking combinators, written as patterns.

A pattern is a row of: a word; `{rule}`, whose value is passed to the form's builder; `(this|that)`; or `(:this|that)`,
which passes the words that matched. `?` after any of them makes it optional, and what is absent is passed as None.
`\\(` and `\\)` are real brackets. A builder rejects a match by returning None.

Precedence is explicit: of two readings of the same words the form added first wins, and a part takes as many words as
it can. No rule may begin with itself.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from deckwright.games.digimon.effects.text.tokens import Token, fold

Builder = Callable[..., Any]
B = TypeVar("B", bound=Builder)
_State = tuple[int, tuple[Any, ...]]  # a position, and the values so far
# These are costly to build, and of no use at the start of a text unless they reach its end.
_WHOLE_TEXT_RULES = frozenset({"ability", "tagged_ability", "bare_ability", "reaction"})
_PATTERN_PART = re.compile(r"\\[()]|\(:|[()|?]|\{\w+\}|[^\s()|?{\\]+")


@dataclass(slots=True)
class _Part:
    """A word, a rule, or a group of alternative rows."""

    word: str = ""
    rule: str = ""
    rows: list[list["_Part"]] = field(default_factory=list)
    optional: bool = False
    passes_words: bool = False
    width: int = 0  # how many values it passes


_FORMS: dict[str, list[tuple[list[_Part], Builder]]] = {}
_FORMS_BY_FIRST_WORD: dict[str, dict[str, list[tuple[list[_Part], Builder]]]] = {}


def form(rule: str, pattern: str, build: Builder = lambda value: value) -> None:
    """Add one way to say `rule`."""
    rows = _read_rows(_PATTERN_PART.findall(pattern)[::-1])
    _FORMS.setdefault(rule, []).append((rows[0] if len(rows) == 1 else [_group(rows)], build))
    _FORMS_BY_FIRST_WORD.clear()


def forms(rule: str, *patterns: str) -> Callable[[B], B]:
    """Add patterns that share the decorated builder."""

    def add(build: B) -> B:
        for pattern in patterns:
            form(rule, pattern, build)
        return build

    return add


def words(rule: str, values: dict[str, Any]) -> None:
    """Add patterns that each stand for a fixed value."""
    for pattern, value in values.items():
        form(rule, pattern, lambda *_, value=value: value)


def listed(rule: str, item: str, separator: str) -> None:
    """`rule` is a tuple of one or more of `item`."""
    form(rule, f"{{{item}}} (({separator}) {{{rule}}})?", lambda first, rest: (first, *(rest or ())))


def alternatives(rule: str, item: str) -> None:
    """`rule` is a tuple: "A", "A/B" or "A, B or C". Commas with no "or" after them belong to some other list."""
    form(rule, f"{{{item}}} ((,? or|/) {{{rule}}})?", lambda first, rest: (first, *(rest or ())))
    form(rule, f"{{{item}}} , {{{rule}}}", lambda first, rest: (first, *rest) if len(rest) > 1 else None)


def _group(rows: list[list[_Part]], passes_words: bool = False) -> _Part:
    width = 1 if passes_words else sum(part.width for row in rows for part in row)
    return _Part(rows=rows, passes_words=passes_words, width=width)


def _read_rows(stack: list[str]) -> list[list[_Part]]:
    rows: list[list[_Part]] = [[]]
    while stack and (text := stack.pop()) != ")":
        if text == "|":
            rows.append([])
        elif text == "?":
            rows[-1][-1].optional = True
        elif text in ("(", "(:"):
            rows[-1].append(_group(_read_rows(stack), text == "(:"))
        elif text.startswith("{"):
            rows[-1].append(_Part(rule=text[1:-1], width=1))
        elif text != "the":
            word, apostrophe, _ = text.lstrip("\\").partition("'s")
            rows[-1] += [_Part(word=fold(each)) for each in (word, apostrophe) if each]
    return rows


def _first_words(row: list[_Part]) -> set[str]:
    """The words that a row can begin with; the empty string among them means that it can be empty."""
    first: set[str] = set()
    for part in row:
        if part.word:
            own = {"INT" if part.word.isdigit() else part.word}
        elif part.rule:
            own = {part.rule} if part.rule.isupper() else set(_index(part.rule))
        else:
            own = set().union(*map(_first_words, part.rows))
        first |= own - {""}
        if not part.optional and "" not in own:
            return first
    return first | {""}


def _index(rule: str) -> dict[str, list[tuple[list[_Part], Builder]]]:
    if rule not in _FORMS_BY_FIRST_WORD:
        index: dict[str, list[tuple[list[_Part], Builder]]] = {}
        for row, build in _FORMS[rule]:
            for word in _first_words(row) - {""}:
                index.setdefault(word, []).append((row, build))
        _FORMS_BY_FIRST_WORD[rule] = index
    return _FORMS_BY_FIRST_WORD[rule]


def _is_proper(token: Token) -> bool:
    """Whether the token is a capitalised word, which `{WORD}` matches."""
    return token.key.islower() and isinstance(token.value, str) and token.value[0].isupper() and token.key[0] != "<"


def _forms_at(rule: str, key: str, proper: bool) -> list[tuple[list[_Part], Builder]]:
    index = _FORMS_BY_FIRST_WORD.get(rule) or _index(rule)
    return _FORMS[rule] if proper and "WORD" in index else index.get(key, [])


class Parse:
    """The readings of one row of tokens."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self._tokens = [*tokens, Token("END")]
        self._words = [str(token.value) if token.key == "INT" else token.key for token in self._tokens]
        self._proper = [_is_proper(token) for token in self._tokens]
        self._memo: dict[tuple[str, int], list[tuple[int, Any]]] = {}

    def whole(self, rule: str) -> Any:
        """The value of `rule` over all the tokens, or None."""
        readings = self.readings(rule, 0)
        return readings[0][1] if readings and readings[0][0] == len(self._tokens) - 1 else None

    def readings(self, rule: str, start: int) -> list[tuple[int, Any]]:
        """Each place where `rule` can end, longest first, with its value."""
        known = self._memo.get((rule, start))
        if known is not None:
            return known
        token, proper = self._tokens[start], self._proper[start]
        if rule.isupper():
            return [(start + 1, token.value)] if rule == ("WORD" if proper else token.key) else []
        found: dict[int, Any] = {}
        shortest = len(self._tokens) - 1 if start == 0 and rule in _WHOLE_TEXT_RULES else start + 1
        for row, build in _forms_at(rule, token.key, proper):
            for end, values in self._match(row, [(start, ())]):
                if end not in found and end >= shortest and (value := build(*values)) is not None:
                    found[end] = value
        self._memo[rule, start] = readings = sorted(found.items(), reverse=True) if found else []
        return readings

    def _match(self, row: list[_Part], states: list[_State]) -> list[_State]:
        for part in row:
            following: list[_State] = []
            for at, values in states:
                if part.word:
                    if self._words[at] == part.word:
                        following.append((at + 1, values))
                elif part.rule:
                    for end, value in self.readings(part.rule, at):
                        following.append((end, (*values, value)))
                else:
                    following += self._match_group(part, at, values)
                if part.optional:
                    following.append((at, values + (None,) * part.width))
            if not following:
                return following
            states = following
        return states

    def _match_group(self, group: _Part, at: int, values: tuple[Any, ...]) -> list[_State]:
        states: list[_State] = []
        skipped = 0
        for row in group.rows:
            if not row or not row[0].word or row[0].optional or row[0].word == self._words[at]:
                for end, own in self._match(row, [(at, ())]):
                    if group.passes_words:
                        states.append((end, (*values, " ".join(self._words[at:end]))))
                    else:
                        states.append(
                            (end, values + (None,) * skipped + own + (None,) * (group.width - skipped - len(own)))
                        )
            if group.width:
                skipped += sum(part.width for part in row)
        return states
