from datetime import date

import pytest

from deckwright.engine.card import CardPool
from deckwright.engine.deck_rules import Evolution
from deckwright.engine.query import SearchContext, SearchIndex
from deckwright.games.diafight.game import GAME
from tests.games.diafight.made_up import POOL, deck


def verdict(cards):
    return GAME.decks.validate(cards, POOL, date(2026, 12, 25))


def rules(cards):
    return [problem.rule for problem in verdict(cards).problems]


@pytest.mark.parametrize(
    ("cards", "broken"),
    [
        (deck("basic", HERO=5, PAL=5, SWORD=6, RUST=4), []),
        (deck("basic", HERO=5, PAL=5, SWORD=11), ["deck_size", "buffs_and_debuffs"]),
        (deck("basic", HERO=6, PAL=4, SWORD=10), ["main_units", "secondary_units"]),
        (deck("basic", HERO=5, PAL=4, PAL2=1, SWORD=10), ["secondary_units", "advancements"]),
        (deck("advanced", HERO=5, PAL=5, SWORD=15, PAL2=3, PAL3=2), []),
        (deck("advanced", HERO=5, PAL=5, SWORD=12, PAL2=1), []),
        (deck("advanced", HERO=5, PAL=5, SWORD=10), []),
        (deck("advanced", HERO=5, PAL=5, SWORD=9, PAL2=5), ["buffs_and_debuffs"]),
        (deck("advanced", HERO=5, PAL=5, SWORD=16), ["buffs_and_debuffs"]),
        (deck("advanced", HERO=5, PAL=5, SWORD=15, PAL2=6), ["deck_size", "advancements"]),
    ],
)
def test_composition_with_no_copy_limit(cards, broken):
    assert rules(cards) == broken
    assert verdict(cards).legal == (not broken)


def test_the_format_is_inferred():
    decks = (deck(HERO=5, PAL=5, SWORD=10), deck(HERO=5, PAL=5, SWORD=11), deck(PAL2=1))
    assert [verdict(cards).format for cards in decks] == ["basic", "advanced", "advanced"]


def test_reading_mixed_sides_and_a_missing_previous_level_are_only_warnings():
    result = verdict(deck(HERO=4, OGRE=1, PAL=5, SWORD=10, PAL3=1))
    assert result.legal
    assert [(problem.rule, problem.severity, problem.cards) for problem in result.problems] == [
        ("mixed_sides", "warning", ("OGRE",)),
        ("missing_previous_level", "warning", ("PAL3",)),
    ]


def test_an_unknown_card_may_be_the_one_that_is_missing():
    assert rules(deck(HERO=4, GHOST=1, PAL=5, SWORD=10)) == ["unknown_card"]


def test_a_quiz_card_is_no_deck_card():
    assert rules(deck(HERO=5, PAL=5, SWORD=9, Q1=1)) == ["unknown_card"]


def test_meters():
    meters = GAME.decks.meters(deck(HERO=5, PAL=4, SWORD=12, PAL2=3), POOL)
    text = " · ".join(f"{meter.label} {meter.count}/{meter.maximum}" for meter in meters)
    assert text == "Main 5/5 · Secondary 4/5 · Buffs 12/15 · Advancements 3/5"


def test_advancement_lines_and_advice():
    cards = deck(PAL=1, PAL2=2, PAL3=1, LEAP=1)
    assert GAME.decks.evolutions(cards, POOL) == [Evolution("PAL", "PAL2", 2), Evolution("PAL2", "PAL3", 3)]
    advice = {problem.rule: problem.cards for problem in GAME.decks.advice(cards, POOL)}
    assert advice == {"skipped_level": ("LEAP",), "spare_advancement": ("PAL2",)}


@pytest.mark.parametrize(
    ("query", "numbers"),
    [
        ("kind:debuff stat:defense", ["RUST"]),
        ("side:monster", ["MINI", "OGRE"]),
        ("attack=0", ["WALL"]),
        ("from:PAL2", ["PAL3"]),
        ("is:unit hp<3", ["MINI", "PAL"]),
        ("snow", []),
    ],
)
def test_search(query, numbers):
    assert [card.number for card in SearchIndex(POOL, GAME.search).search(query, SearchContext()).cards] == numbers


def test_every_key_has_an_example_that_finds_a_practice_card():
    index = SearchIndex(CardPool(GAME.cards.bundled()), GAME.search)
    assert all(index.search(key.example, SearchContext()).cards for key in GAME.search.keys)
