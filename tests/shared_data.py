"""Real cards and decks from `../shared`, which is not part of the project. Tests that ask for them skip without it."""

import json
from functools import cache
from pathlib import Path

import pytest

from deckwright.engine.card import CardPool
from deckwright.engine.deck import Deck
from deckwright.games.digimon.merge import merge_lists
from deckwright.games.digimon.sources import read_list

SHARED = Path(__file__).resolve().parents[2] / "shared"


def shared_file(relative):
    path = SHARED / relative
    if not path.exists():
        pytest.skip("needs the real card data in ../shared")
    return path


def data_file(name):
    return shared_file(f"digimon/data/{name}")


def data_json(name):
    return json.loads(data_file(name).read_text(encoding="utf-8"))


@cache
def real_pool(*names):
    """The pool that a user has after importing these card lists (by default, the full aegis list)."""
    lists = {}
    for name in names or ["cards-aegis.json"]:
        card_list = read_list(data_file(name).read_bytes())
        lists.setdefault(card_list.source, []).extend(card_list.cards)
    return CardPool(merge_lists(lists))


def deck_from_record(record):
    sections = {"main": record["main"], "eggs": record["eggs"]}
    return Deck(game="digimon", name=record["name"], format="standard", sections=sections)


def real_decks():
    return [deck_from_record(record) for record in data_json("decks.json")]
