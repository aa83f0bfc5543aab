"""The whole list takes too long for the test suite: `tests.benchmarks.bench_coverage` checks the rest."""

import random
import re

from deckwright.games.digimon import bundled, effects
from deckwright.games.digimon.effects import tree as t
from deckwright.games.digimon.effects.regenerate import starter_file
from deckwright.games.digimon.effects.starters import trees_path
from deckwright.games.digimon.effects.text.normalise import normalise
from tests.games.digimon.effects.accounting import unaccounted, unaccounted_in
from tests.shared_data import real_pool

# The two lists print different facts for these: a line or keyword that one lacks, or another number or "may".
SOURCES_DISAGREE = {"EX12-016", "EX12-048", "EX12-052", "EX12-069", "EX12-072", "P-240"}


def cards_of(sets):
    return [card for card in real_pool() if re.fullmatch(sets, card.set_code)]


def test_starter_decks_are_automatic_and_early_boosters_nearly():
    assert [card.number for card in cards_of("ST([1-9]|10)") if not effects.compile_card(card).automatic] == []
    early = [effects.compile_card(card).automatic for card in cards_of("BT[1-5]")]
    assert sum(early) / len(early) >= 0.85


def test_bundled_trees_are_what_the_printed_text_compiles_to():
    assert trees_path().read_text(encoding="utf-8") == starter_file(real_pool())


def test_our_english_repeats_no_printed_ability():
    for starter in bundled.starter_cards():
        printed = normalise(" ".join(real_pool()[starter.number].wording)).lower()
        for reading in effects.explain(starter):
            body = reading.text.partition(": ")[2].rstrip(".").lower()
            assert len(body.split()) < 5 or body not in printed, starter.number


def test_both_formats_compile_alike_and_the_first_choice_does_no_worse():
    first_choice = [card for card in real_pool("cards-digimoncard-app-187.json") if card.source]
    pairs = {
        card.number: (effects.compile_card(card), effects.compile_card(real_pool()[card.number]))
        for card in first_choice
    }
    assert len(pairs) == 187
    assert {number for number, (app, aegis) in pairs.items() if app != aegis} == SOURCES_DISAGREE
    assert [number for number, (app, aegis) in pairs.items() if aegis.automatic and not app.automatic] == []


def test_trees_account_for_their_text():
    sample = random.Random(10).sample(list(real_pool()), 300)
    assert [(card.number, missing) for card in sample for missing, _ in unaccounted_in(card)] == []


def test_the_accounting_notices_what_a_tree_leaves_out():
    tree = (t.Timed((t.Timing.ON_PLAY,), t.GainMemory(7)),)
    text = "[On Play] You may trash 6 red [Amon] in your hand to gain 7 memory and <Rush> for the turn."
    assert set(unaccounted(text, tree)) == {"Amon", "6", "Red", "Rush", "hand", "may", "for the turn"}
