"""Writes the bundled starter cards' trees afresh: `python -m deckwright.games.digimon.effects.regenerate CARD_LIST`."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from deckwright.games.digimon.bundled import starter_cards
from deckwright.games.digimon.card import DigimonCard
from deckwright.games.digimon.effects import tree as t
from deckwright.games.digimon.effects.compiler import compile_wording
from deckwright.games.digimon.effects.starters import trees_path
from deckwright.games.digimon.effects.text.boxes import stated_facts
from deckwright.games.digimon.sources import read_list

FORMAT_VERSION = 1
_LINE_WIDTH = 120


def starter_file(printed: Iterable[DigimonCard]) -> str:
    """The text of the file, from cards that have their printed wording."""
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
    trees_path().write_text(
        starter_file(read_list(Path(sys.argv[1]).read_bytes()).cards), encoding="utf-8", newline="\n"
    )
