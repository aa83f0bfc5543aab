"""The effect trees of the bundled starter cards, which have no printed text here. `regenerate` writes them."""

import json
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from deckwright.engine.bundled import cards_db
from deckwright.games.digimon.effects import tree as t


class StarterTree(NamedTuple):
    tree: t.CompiledCard
    facts: frozenset[str]  # the numbers, names and keywords of the text that it was compiled from


def trees_path() -> Path:
    return cards_db("digimon") / "effects.json"


@cache
def _records() -> dict[str, Any]:
    records: dict[str, Any] = json.loads(trees_path().read_text(encoding="utf-8"))["cards"]
    return records


def starter_tree(number: str) -> StarterTree | None:
    record = _records().get(number)
    return record and StarterTree(t.CompiledCard(t.from_data(record["abilities"])), frozenset(record["facts"]))
