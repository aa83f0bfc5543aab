"""The effect trees of the bundled starter cards, which have no printed text here.

`python -m deckwright.games.digimon.effects.starters CARD_LIST` writes them afresh from a downloaded list.
"""

import json
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from deckwright.engine.bundled import cards_db
from deckwright.games.digimon.card import DigimonCard
from deckwright.games.digimon.effects import tree as t

FORMAT_VERSION = 1
_LINE_WIDTH = 120


class StarterTree(NamedTuple):
    tree: t.CompiledCard
    facts: frozenset[str]  # the numbers, names and keywords of the text that it was compiled from


def _path() -> Path:
    return cards_db("digimon") / "effects.json"


@cache
def _records() -> dict[str, Any]:
    records: dict[str, Any] = json.loads(_path().read_text(encoding="utf-8"))["cards"]
    return records


def starter_tree(number: str) -> StarterTree | None:
    record = _records().get(number)
    return record and StarterTree(t.CompiledCard(t.from_data(record["abilities"])), frozenset(record["facts"]))


def starter_file(printed: Iterable[DigimonCard]) -> str:
    """The text of the file, from cards that have their printed wording."""
    from deckwright.games.digimon.bundled import starter_cards
    from deckwright.games.digimon.effects.compiler import compile_wording
    from deckwright.games.digimon.effects.text.boxes import stated_facts

    by_number = {card.number: card for card in printed}
    records = {}
    for starter in starter_cards():
        card = by_number[starter.number]
        tree = compile_wording(card, card.wording)
        if not tree.automatic:
            raise ValueError(f"{card.number} does not compile wholly.")
        records[card.number] = {
            "facts": sorted(stated_facts(card, card.wording)),
            "abilities": t.to_data(tree.abilities),
        }
    return _laid_out({"version": FORMAT_VERSION, "cards": records}) + "\n"


def _laid_out(value: Any, indent: str = "", used: int = 0) -> str:
    """JSON that breaks only what does not fit on a line, so that a change shows as a short diff."""
    flat = json.dumps(value, ensure_ascii=False)
    if len(indent) + used + len(flat) < _LINE_WIDTH or not isinstance(value, dict | list):
        return flat
    inner = indent + "  "
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + _laid_out(each, inner) for each in value) + f"\n{indent}]"
    lines = (f'{inner}"{key}": {_laid_out(each, inner, len(key) + 4)}' for key, each in value.items())
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"


if __name__ == "__main__":
    from deckwright.games.digimon.sources import read_list

    _path().write_text(starter_file(read_list(Path(sys.argv[1]).read_bytes()).cards), encoding="utf-8")
