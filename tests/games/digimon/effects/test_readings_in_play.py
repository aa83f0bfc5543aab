"""Wordings that rulings read in a way of their own, compiled from made-up text and played."""

from deckwright.games.digimon.card import OPTION
from deckwright.games.digimon.effects import tree as t
from tests.games.digimon.effects.made_up import abilities
from tests.games.digimon.play.made_up import with_abilities


def having(text, **keys):
    return with_abilities(*abilities(text), **keys)


def test_a_described_card_in_the_hand_can_be_held_back():
    described = having("[When Attacking] Trash 1 red card in your hand.", A_hand="R-3")
    assert described.do("attack X-4", "no").zone("A", "hand") == ["R-3"]


def test_any_card_in_the_hand_or_a_described_one_in_the_trash_cannot():
    text = "[When Attacking] Trash 1 card in your hand. Then, return 1 blue card from your trash to the hand."
    game = having(text, A_hand="R-3", A_trash="U-4").do("attack X-4")
    assert game.idle and game.zone("A", "hand") == ["U-4"]


def test_you_may_instead_offers_both():
    text = "[When Attacking] Gain 2 memory. If you have a Tamer, you may gain 5 memory instead."
    assert having(text).do("attack X-4").memory == 5
    assert having(text, A_battle="X-4, T-1").do("attack X-4", "mode 1").memory == 5
    assert having(text, A_battle="X-4, T-1").do("attack X-4", "mode 2", "yes").memory == 8


def test_instead_replaces_a_whole_reveal():
    text = (
        "[When Attacking] Reveal the top 2 cards of your deck. Trash the rest. If you have a Tamer, <Draw 4> instead."
    )
    with_tamer, without = having(text, A_battle="X-4, T-1").do("attack X-4"), having(text).do("attack X-4")
    assert [(game.count("A", "hand"), game.count("A", "trash")) for game in (with_tamer, without)] == [(4, 0), (0, 2)]


def test_de_digivolving_for_each_keeps_to_one_digimon():
    text = "[When Attacking] For each of your Tamers, <De-Digivolve 1> 1 of your opponent's Digimon."
    game = having(text, A_battle="X-4, T-1, T-1", B_battle="R-6/R-5/R-4, U-4/R-3").do("attack X-4", "pick R-6")
    assert game.idle and game.field("B") == ["R-4", "U-4/R-3"]


def test_another_is_other_than_the_one_being_saved():
    text = "[All Turns] When one of your blue Digimon would be deleted, by suspending 1 other Digimon, prevent it."
    game = having(text, player="B", A_battle="X-4, U-4", B_hand="O-8").do("use O-8", "pick U-4", "yes")
    assert game.idle and (game.suspended("X-4"), game.suspended("U-4")) == (True, False)


def test_a_top_card_sees_its_own_digivolution():
    game = having("[Your Turn] When this Digimon digivolves into a red Digimon card, gain 4 memory.", A_hand="R-5")
    assert game.do("digivolve X-4 R-5").memory == 3 + 4 - 2


def test_its_main_effects_are_those_of_the_card_just_named():
    text = (
        "[Trash] [Your Turn] When one of your Digimon attacks, by returning this card to the hand,"
        " activate its [Main] effects."
    )
    (ability,) = abilities(text, category=OPTION)
    assert ability.effect.then == t.RunAbility(t.ThisCard(), (t.Timing.OPTION,))


def test_a_cost_does_not_swallow_the_materials_after_it():
    text = (
        "[On Play] By suspending this Digimon, 1 of your red Digimon and 1 blue Digimon card in the trash"
        " may DNA digivolve into [Amon] in the hand."
    )
    (ability,) = abilities(text)
    assert ability.effect.cost == t.Suspend(t.This())
    assert len(ability.effect.then.effect.materials.parts) == 2


def test_a_chosen_digimon_can_rotate_its_own_stack():
    text = "[Main] By placing the top card of 1 of your blue Digimon as its bottom digivolution card, gain 4 memory."
    game = having(text, A_battle="X-4, U-4/R-3").do("activate X-4")
    assert (game.field("A"), game.memory) == (["X-4", "R-3/U-4"], 7)


def test_a_cost_on_both_players_needs_both():
    text = "[Main] By trashing both players' top security cards, gain 4 memory."
    game = having(text).do("activate X-4")
    assert (game.count("A", "security"), game.count("B", "security"), game.memory) == (4, 4, 7)
    assert having(text, A_security="none").refusal("activate X-4")
