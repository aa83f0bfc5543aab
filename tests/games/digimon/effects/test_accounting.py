"""The checks on the grammar are themselves checked, on made-up text."""

import pytest

from deckwright.games.digimon.effects import tree as t
from deckwright.games.digimon.effects.compiler import read_piece
from tests.benchmarks.bench_grammar import survey
from tests.games.digimon.effects.accounting import unaccounted, unknown_words
from tests.games.digimon.effects.derivations import Derivation
from tests.games.digimon.effects.made_up import card
from tests.games.digimon.effects.mutants import KINDS, mutants

TEXTS = (
    "[On Play] You may play 4 red [Amon] from your hand without paying the cost. Then, you may gain 7 memory.",
    "[On Play] 6 of your [Moss] trait Digimon gain <Rush> and +1500 DP for the turn.",
    "[On Play] By returning 8 cards from your trash to the hand, you may suspend 4 Digimon.",
)


def test_the_accounting_notices_what_a_tree_leaves_out():
    tree = (t.Timed((t.Timing.ON_PLAY,), t.GainMemory(7)),)
    text = "[On Play] You may trash 6 red [Amon] in your hand to gain 7 memory and <Rush> for the turn."
    assert set(unaccounted(text, tree)) == {"Amon", "6", "Red", "Rush", "hand", "may", "for the turn"}


def test_the_accounting_accepts_right_trees():
    assert [missing for text in TEXTS for missing in unaccounted(text, read_piece(text))] == []


@pytest.mark.parametrize("kind", KINDS)
def test_the_accounting_notices_one_wrong_fact(kind):
    spoiled = [(text, tree) for text in TEXTS for each, tree in mutants(read_piece(text)) if each == kind]
    assert spoiled
    assert [tree for text, tree in spoiled if not any(unaccounted(text, tree))] == []


def test_a_derivation_holds_only_the_forms_of_the_accepted_reading():
    verbs = {use.pattern for use in Derivation("[On Play] Delete 4 suspended Digimon.").uses if use.rule == "verb"}
    assert verbs == {"delete {permanents}"}


def test_the_survey_finds_a_form_that_is_a_whole_sentence():
    spelt_out = card("You can include up to 7 copies of cards with this card's card number in your deck.")
    _, sentence_forms = survey([spelt_out, card(TEXTS[0], number="ZZ1-002")])
    assert [form.rule for form in sentence_forms] == ["permission"]


def test_a_misspelt_name_is_found():
    seeker = card("[On Play] Delete 1 [Amon], 1 [Ammon] and 1 [Moss] trait Digimon.")
    assert unknown_words([seeker, card(number="ZZ1-002", name="Amon", types=("Moss",))]) == {"Ammon"}
