from dataclasses import replace

import pytest

from deckwright.engine.card import CardPool
from deckwright.engine.deck import Deck
from deckwright.games.digimon.bundled import starter_cards, starter_decks
from deckwright.games.digimon.card import DIGIMON, DigimonCard, Wording
from deckwright.games.digimon.deck_rules import DigimonDecks
from tests.shared_data import real_pool

RULES = DigimonDecks()
ODDMON = DigimonCard(
    number="ZZ1-001",
    name="Oddmon",
    category=DIGIMON,
    colors=("White",),
    level=5,
    wording=Wording(requirements="[Digivolve] [Agumon]: Cost 6"),
    source="test",
)
POOL = CardPool([*starter_cards(), ODDMON])


def deck_of(*numbers):
    return Deck(game="digimon", sections={"main": dict.fromkeys(numbers, 1)})


def advice(*numbers, pool=POOL):
    return {each.rule: each.cards for each in RULES.advice(deck_of(*numbers), pool)}


def lines(*numbers, pool=POOL):
    return {(each.base, each.into): each.cost for each in RULES.evolutions(deck_of(*numbers), pool)}


@pytest.mark.parametrize("deck", starter_decks(), ids=lambda deck: deck.name)
def test_a_starter_deck_needs_no_advice(deck):
    assert RULES.advice(deck, POOL) == []


def test_a_digimon_with_nothing_to_digivolve_from():
    assert advice("ST1-03", "ST1-07", "ST1-11") == {"no_base": ("ST1-11",)}
    assert advice("ST2-03", "ST1-07") == {"no_base": ("ST1-07",)}


def test_an_option_needs_its_colour_from_a_digimon_tamer_or_egg():
    assert advice("ST2-03", "ST1-16") == {"option_color": ("ST1-16",)}
    assert advice("ST2-03", "ST1-16", "ST1-12") == {}


def test_eggs_need_a_level_3_of_their_colour():
    assert advice("ST1-01", "ST2-01", "ST2-03") == {"idle_egg": ("ST1-01",)}


def test_an_unknown_card_silences_advice():
    assert advice("ST1-11", "ZZ9-999") == {}


def test_lines_follow_circles_and_written_requirements():
    assert lines("ST1-01", "ST1-03", "ST2-03", "ST1-07", "ZZ1-001") == {
        ("ST1-01", "ST1-03"): 0,
        ("ST1-03", "ST1-07"): 2,
        ("ST1-03", "ZZ1-001"): 6,
    }


def test_dna_digivolution_counts_only_with_both_materials():
    pool = real_pool()
    mastemon, yellow, purple = "ST10-06", "ST10-05", "ST10-12"
    special = replace(pool[mastemon], digivolve_costs=())
    pool = CardPool([special, pool[yellow], pool[purple]])
    assert lines(mastemon, yellow, pool=pool) == {}
    assert lines(mastemon, yellow, purple, pool=pool) == {(yellow, mastemon): 0, (purple, mastemon): 0}
