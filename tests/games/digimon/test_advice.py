from dataclasses import replace

import pytest

from deckwright.engine.card import CardPool
from deckwright.engine.deck import Deck
from deckwright.games.digimon.bundled import starter_cards, starter_decks
from deckwright.games.digimon.card import DIGIMON, DigimonCard, Wording
from deckwright.games.digimon.deck_rules import DigimonDecks
from tests.shared_data import real_decks, real_pool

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


def lone_mega(effect="", requirements="", cost=12):
    wording = Wording(effect=effect, requirements=requirements)
    return replace(POOL["ST1-10"], number="ZZ1-002", name="Lonemon", play_cost=cost, wording=wording, source="test")


@pytest.mark.parametrize(
    ("mega", "stuck"),
    [
        (lone_mega("[On Play] Gain 1 memory."), True),
        (lone_mega("[On Play] Gain 1 memory.", cost=6), False),
        (lone_mega("[When Digivolving] Gain 1 memory.", cost=6), True),
        (lone_mega("When this card would be played, if you have a Tamer, reduce the play cost by 5."), False),
        (lone_mega("[Security] At the end of the battle, play this card without paying the cost."), False),
    ],
)
def test_a_digimon_that_is_worth_playing_needs_no_line(mega, stuck):
    assert bool(advice("ST1-03", mega.number, pool=CardPool([*POOL, mega]))) == stuck


@pytest.mark.parametrize(
    ("effect", "stuck"),
    [
        ("[On Play] You may play 1 [Phoenixmon] from your hand without paying the cost.", False),
        ("[On Play] You may place 1 [Phoenixmon] from your trash as this Digimon's bottom digivolution card.", False),
        ("[On Play] You may play 1 [Greymon] from your hand without paying the cost.", True),
        ("[On Play] Delete 1 of your opponent's [Phoenixmon].", True),
    ],
)
def test_nor_does_one_that_another_card_puts_to_use(effect, stuck):
    caller = replace(POOL["ST1-03"], number="ZZ1-003", wording=Wording(effect=effect), source="test")
    assert bool(advice(caller.number, "ST1-10", pool=CardPool([*POOL, caller]))) == stuck


def test_a_line_that_lacks_a_level_is_named_even_if_its_top_could_be_played():
    mega = lone_mega("[On Play] Gain 1 memory.", cost=6)
    deck = Deck(game="digimon", sections={"main": {"ST1-03": 4, "ST1-05": 4, "ST1-06": 4, mega.number: 4}})
    assert [each.cards for each in RULES.advice(deck, CardPool([*POOL, mega]))] == [(mega.number,)]


def test_few_tournament_decks_get_advice():
    pool = real_pool()
    assert sum(bool(RULES.advice(deck, pool)) for deck in real_decks()) <= 8
