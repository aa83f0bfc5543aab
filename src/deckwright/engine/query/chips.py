"""Filter chips keep no state of their own: they read and rewrite the query's text."""

from typing import Any

from deckwright.engine.query.columns import tidy
from deckwright.engine.query.syntax import Joined, Node, Not, QueryError, Term, parse
from deckwright.engine.query.vocabulary import Vocabulary
from deckwright.engine.search_schema import Chip, SearchSchema


def chips_on(text: str, schema: SearchSchema[Any]) -> set[Chip]:
    try:
        query = parse(text)
    except QueryError:
        return set()
    groups, vocabulary = {chip.group for chip in schema.chips}, Vocabulary(schema)
    return {chip for group in groups for _, chips in _clauses(query, group, vocabulary) for chip in chips}


def toggle_chip(text: str, chip: Chip, schema: SearchSchema[Any]) -> str:
    """Add the chip's term, as an alternative to its group's other chips, or take it out. The rest stays as typed."""
    try:
        query = parse(text)
    except QueryError:  # only the chips that lead the text can be found in it
        return text.removeprefix(f"{chip.term} ") if text.startswith(f"{chip.term} ") else f"{chip.term} {text}"
    clauses = _clauses(query, chip.group, Vocabulary(schema))
    if not clauses:
        loose_or = any(_is_unbracketed_or(part) for part in query.parts)
        return f"({text.strip()}) {chip.term}" if loose_or else f"{text.strip()} {chip.term}".lstrip()
    node, chips = next((clause for clause in clauses if chip in clause[1]), clauses[0])
    chips = [each for each in chips if each != chip] if chip in chips else [*chips, chip]
    written = " or ".join(each.term for each in chips)
    pieces = (text[: node.start].strip(), f"({written})" if len(chips) > 1 else written, text[node.end :].strip())
    return " ".join(filter(None, pieces))


def _is_unbracketed_or(node: Node) -> bool:
    return isinstance(node, Joined) and node.any_of and node.start == node.parts[0].start


def _clauses(query: Joined, group: str, vocabulary: Vocabulary) -> list[tuple[Node, list[Chip]]]:
    """The query's top-level parts that are made only of this group's chips."""
    chips = {_meaning(parse(chip.term), vocabulary): chip for chip in vocabulary.schema.chips if chip.group == group}
    clauses = []
    for part in query.parts:
        options = part.parts if isinstance(part, Joined) and part.any_of else (part,)
        meanings = [_meaning(option, vocabulary) for option in options]
        if all(meaning in chips for meaning in meanings):
            clauses.append((part, [chips[meaning] for meaning in meanings]))
    return clauses


def _meaning(node: Node, vocabulary: Vocabulary) -> object:
    """Equal for two spellings of one term, such as `c:red` and `Color:Red`."""
    if isinstance(node, Term):
        key = vocabulary.by_name.get(node.key)
        return (key.names if key else node.key, node.operator, tidy(node.value))
    if isinstance(node, Not):
        return ("-", _meaning(node.part, vocabulary))
    parts = tuple(_meaning(part, vocabulary) for part in node.parts)
    return parts[0] if len(parts) == 1 else (node.any_of, parts)
