"""Each manual tool, on made-up cards. A test's name starts with its tool."""

import pytest

from deckwright.games.digimon.effects import tree as t
from deckwright.games.digimon.effects.tree import Event, Keyword, Timing
from deckwright.games.digimon.play.toolbox import TOOLS
from tests.games.digimon.play.made_up import GAIN, IS_THIS, arena, digimon, has, keyword, timed, with_abilities, would

STOP = t.Manual("Wait here.", "unknown verb", (Timing.WHEN_ATTACKING,))


def seen(game, zone, seat, viewer):
    return [piece.card and piece.card.number for piece in game.state.table([viewer]).zone(zone, seat).pieces]


def test_every_tool_has_a_test():
    names = [name for name in globals() if name.startswith("test_")]
    assert [tool.kind for tool in TOOLS if not any(name.startswith(f"test_{tool.kind}_") for name in names)] == []


@pytest.mark.parametrize(
    ("place", "zone", "index", "written"),
    [
        ("hand", "hand", -1, "R-4"),
        ("trash", "trash", 0, "R-4"),
        ("deck_top", "deck", 0, "R-4"),
        ("deck_bottom", "deck", -1, "R-4"),
        ("security_top", "security", 0, "R-4"),
        ("security_bottom", "security", -1, "R-4"),
        ("security_top_up", "security", 0, "R-4*"),
        ("security_bottom_up", "security", -1, "R-4*"),
    ],
)
def test_send_moves_the_top_card_and_trashes_the_rest(place, zone, index, written):
    game = arena(A_battle="R-4/R-3").do(f"tool send R-4 {place}")
    assert (game.zone("A", zone)[index], game.zone("A", "trash")[-1], game.field("A")) == (written, "R-3", [])


def test_send_puts_a_card_on_the_field_without_playing_it():
    game = with_abilities(timed(Timing.ON_PLAY, GAIN), A_hand="X-4, R-3, R-4")
    game.do("tool send X-4 battle", "tool send R-3 breeding")
    assert (game.field("A"), game.zone("A", "breeding"), game.memory) == (["X-4"], ["R-3"], 3)
    assert "occupied" in game.refusal("tool send R-4 breeding") and "one of" in game.refusal("tool send R-4 moon")


def test_send_alone_leaves_the_rest_of_the_stack():
    game = arena(A_battle="R-4/R-3 suspended").do("tool send_alone R-4 hand")
    assert (game.field("A"), game.zone("A", "hand"), game.suspended("R-3")) == (["R-3"], ["R-4"], True)


@pytest.mark.parametrize(
    ("position", "stack"),
    [
        ("bottom", "R-4/R-3/L-3"),
        ("top", "R-4/L-3/R-3"),
        ("bottom_down", "R-4/R-3/L-3*"),
        ("top_down", "R-4/L-3*/R-3"),
        ("cover", "L-3/R-4/R-3"),
    ],
)
def test_tuck_adds_a_card_to_a_stack(position, stack):
    assert arena(A_battle="R-4/R-3", A_hand="L-3").do(f"tool tuck L-3 R-4 {position}").field("A") == [stack]


def test_tuck_links_and_keeps_to_one_player():
    game = arena(A_battle="R-4", A_hand="L-3", B_battle="U-4")
    assert "its own player" in game.refusal("tool tuck L-3 U-4")
    assert game.do("tool tuck L-3 R-4 link").dp("R-4") == 6000


def test_suspend_turns_either_way_even_when_forbidden():
    game = with_abilities(has(t.Forbid(t.Deed.SUSPEND)))
    assert game.do("tool suspend X-4").suspended("X-4") and not game.do("tool suspend X-4").suspended("X-4")


def test_delete_triggers_and_can_be_prevented():
    game = with_abilities(timed(Timing.ON_DELETION, GAIN), keyword(Keyword.EVADE))
    assert game.do("tool delete X-4", "yes").field("A") == ["X-4"]
    assert (game.do("tool delete X-4").field("A"), game.memory) == ([], 4)
    assert "that place" in game.refusal("tool delete X-4")


def test_dp_lasts_as_long_as_chosen_and_deletes_at_zero():
    game = arena(A_battle="R-4").do("tool dp R-4 1000", "tool dp R-4 2000 opponents_turn", "tool dp R-4 4000 forever")
    assert [game.dp("R-4"), game.do("pass").dp("R-4"), game.do("pass").dp("R-4")] == [11000, 10000, 8000]
    assert game.do("tool dp R-4 -8000").zone("A", "trash") == ["R-4"]


def test_keyword_works_for_the_turn():
    game = arena(A_battle="R-4").do("tool keyword R-4 2 Security Attack", "attack R-4")
    assert game.count("B", "security") == 2 and game.do("pass").keywords("R-4") == []


def test_keyword_gives_each_that_it_lists():
    for name, _ in next(tool for tool in TOOLS if tool.kind == "keyword").text_choices:
        assert arena(A_battle="R-4").do(f"tool keyword R-4 {name}").keywords("R-4")[0].startswith(name)


def test_keyword_longer_covers_the_opponents_turn():
    game = arena(A_battle="R-4", B_battle="R-3").do("tool keyword_longer R-4 Blocker", "pass", "attack R-3")
    assert game.do("block R-4").field("B") == [] and game.do("pass").keywords("R-4") == []


def test_clear_ends_lasting_effects_on_one_digimon():
    game = arena(A_battle="R-3, R-4").do("tool dp R-3 1000", "tool dp R-4 1000", "tool clear R-4")
    assert (game.dp("R-3"), game.dp("R-4")) == (3000, 4000)


def test_flip_shows_security_and_switches_off_an_inherited_effect():
    game = with_abilities(has(t.ChangeDP(1000), box=t.Box.INHERITED), A_battle="R-5/X-4", B_security="R-3")
    assert (game.dp("R-5"), seen(game, "security", 1, 0)) == (8000, [None])
    game.do("tool flip X-4", "tool flip R-3")
    assert (game.dp("R-5"), seen(game, "security", 1, 0)) == (7000, ["R-3"])


def test_play_at_plays_or_uses_from_anywhere():
    game = with_abilities(timed(Timing.ON_PLAY, t.Draw(1)), A_trash="X-4, O-8", B_battle="R-3")
    assert "end of the gauge" in game.refusal("tool play_at X-4 14")
    game.do("tool play_at X-4 1", "tool play_at O-8 2")
    assert (game.field("A"), game.count("A", "hand"), game.field("B"), game.memory) == (["X-4"], 1, [], 0)


def test_digivolve_at_ignores_requirements_and_draws():
    game = arena(A_battle="U-4", A_trash="R-6, T-1").do("tool digivolve_at R-6 U-4 1")
    assert (game.field("A"), game.memory, game.count("A", "hand")) == (["R-6/U-4"], 2, 1)
    assert "Only a Digimon card" in game.refusal("tool digivolve_at T-1 R-6")


def test_attack_player_works_for_a_new_or_suspended_digimon_of_the_turn_player():
    game = arena(A_battle="R-4 new suspended", B_battle="R-3").do("tool attack_player R-4")
    assert game.count("B", "security") == 4 and "turn player" in game.refusal("tool attack_player R-3")


def test_attack_digimon_reaches_an_unsuspended_one():
    game = arena(A_battle="R-4, R-5", B_battle="R-3")
    assert "opposing" in game.refusal("tool attack_digimon R-4 R-5")
    assert game.do("tool attack_digimon R-4 R-3").zone("B", "trash") == ["R-3"]


def test_redirect_turns_a_running_attack_on_an_opposing_digimon():
    game = with_abilities(STOP, B_battle="R-3")
    assert "No attack" in game.refusal("tool redirect R-3")
    assert "opposing" in game.do("attack X-4").refusal("tool redirect X-4")
    game.do("tool redirect R-3", "done")
    assert (game.field("B"), game.count("B", "security")) == ([], 5)


def test_end_attack_stops_the_checks():
    game = with_abilities(STOP).do("attack X-4", "tool end_attack", "done")
    assert (game.idle, game.count("B", "security")) == (True, 5)


def test_prevent_needs_a_would_effect():
    shield = t.Manual("Duck.", "unknown verb", events=(t.On(Event.DELETE, IS_THIS),), would=True)
    game = with_abilities(shield)
    assert "would" in game.refusal("tool prevent X-4")
    assert game.do("tool delete X-4", "tool prevent X-4", "done").field("A") == ["X-4"]
    assert game.do("tool delete X-4", "done").field("A") == []


def test_reduce_cost_lowers_the_cost_being_paid():
    haggle = t.Manual("Haggle.", "unknown verb", events=(t.On(Event.PLAY),), would=True)
    assert with_abilities(haggle, A_hand="R-4").do("play R-4", "tool reduce_cost 3", "done").memory == 2


def test_reduce_cost_can_pay_for_a_card_that_is_otherwise_too_dear():
    haggle = t.Manual("Haggle.", "unknown verb", events=(t.On(Event.PLAY, t.Is(t.ThisCard())),), would=True, zone=None)
    game = arena(digimon("X-7", haggle, cost=15), A_hand="X-7")
    assert game.do("play X-7", "tool reduce_cost 12", "done").memory == 0


def test_take_over_hands_a_card_to_the_player_and_back():
    game = with_abilities(timed(Timing.WHEN_ATTACKING, GAIN), has(t.ChangeDP(1000)), A_battle="X-4, X-4")
    game.do("tool take_over X-4", "attack X-4")
    assert (game.report["question"]["manual"], game.dp("X-4")) == (True, 5000) and game.do("done").memory == 3
    assert (game.do("tool take_over X-4", "attack X-4").memory, game.dp("X-4")) == (4, 6000)


def test_draw_is_for_either_seat():
    game = arena().do("tool draw 2", "tool draw B")
    assert (game.count("A", "hand"), game.count("B", "hand")) == (2, 1) and "negative" in game.refusal("tool draw -1")


def test_reveal_shows_both_players():
    game = arena(A_deck="R-3, R-4, R-5").do("tool reveal 2")
    assert seen(game, "revealed", 0, 1) == ["R-3", "R-4"]
    assert game.do("tool send R-4 hand").zone("A", "revealed") == ["R-3"]


def test_search_shows_one_player():
    game = arena(A_security="R-3, R-4").do("tool search security")
    assert (seen(game, "revealed", 0, 0), seen(game, "revealed", 0, 1)) == (["R-3", "R-4"], [None, None])


def test_put_back_hides_cards_where_they_were():
    game = arena(A_deck="R-3, R-4, R-5").do("tool reveal", "tool put_back")
    assert (game.zone("A", "revealed"), game.zone("A", "deck")) == ([], ["R-3", "R-4", "R-5"])


def test_shuffle_follows_the_seed():
    def shuffled(seed):
        return tuple(arena(seed=seed, A_deck="R-3, R-4, R-5, R-6, U-4").do("tool shuffle deck").zone("A", "deck"))

    assert shuffled(1) == shuffled(1) != shuffled(2) and sorted(shuffled(1)) == ["R-3", "R-4", "R-5", "R-6", "U-4"]


def test_memory_stops_at_the_end_and_can_end_the_turn():
    game = arena().do("tool memory 20")
    assert game.memory == 10 and (game.do("tool memory B 12").player, game.memory) == ("B", -2)


def test_token_is_played_with_its_name_and_dp():
    game = arena().do("tool token B 6000 Straw Man")
    assert [(each["name"], each["dp"]) for each in game.report["seats"]["B"]["battle"]] == [("Straw Man", 6000)]


def test_concede_works_in_the_middle_of_an_attack():
    assert with_abilities(STOP).do("attack X-4", "concede").winner == "B"


def test_what_a_tool_triggers_in_the_breeding_phase_resolves_at_once():
    game = with_abilities(timed(Timing.ON_DELETION, GAIN), phase="breeding", A_eggs="E-2").do("tool delete X-4")
    assert (game.memory, game.moves) == (4, ["hatch", "skip"])


def test_a_search_before_the_mulligan_does_not_upset_the_deal():
    game = arena(phase="setup").do("tool search deck", "mulligan", "keep")
    assert [game.count("A", zone) for zone in ("hand", "security", "revealed")] == [5, 5, 0]


def test_send_meets_would_leave_effects_only_as_part_of_a_manual_effect():
    stayer = digimon("Y-4", would(Event.LEAVE, t.Prevent(t.This())))
    game = arena(digimon("X-4", STOP), stayer, A_battle="X-4", B_battle="Y-4")
    assert game.do("attack X-4", "tool send Y-4 hand", "done").field("B") == ["Y-4"]
    assert game.do("tool send Y-4 hand").field("B") == []
