"""Each of the 44 keywords in play, on made-up cards. A test's name starts with its keyword."""

from deckwright.games.digimon.effects import tree as t
from deckwright.games.digimon.effects.tree import Box, Keyword, Timing
from tests.games.digimon.play.made_up import (
    GAIN,
    THIS,
    THIS_CARD,
    arena,
    digimon,
    keyword,
    level,
    option,
    resolving,
    tamer,
    theirs,
    timed,
    with_abilities,
    yours,
)

BEAST = t.HasTrait("Beast")


def attacked_by_effect(name, *parts, option="O-8", battle="X-4", **keys):
    """B's X-4 has the keyword, and A has just used an Option that deletes (O-8) or returns (O-9) one Digimon."""
    return with_abilities(keyword(name, *parts), B_battle=battle, A_hand=option, **keys).do(f"use {option}")


def beaten_in_battle(name, *parts, battle="X-4 suspended", **keys):
    return with_abilities(keyword(name, *parts), A_battle="R-6", B_battle=battle, **keys).do("attack R-6 X-4")


def test_every_keyword_has_a_test():
    names = [name for name in globals() if name.startswith("test_")]
    assert [each for each in Keyword if not any(name.startswith(f"test_{each.name.lower()}_") for name in names)] == []
    assert len(Keyword) == 44


def test_security_attack_adds_up_and_stops_at_no_checks():
    plus = keyword(Keyword.SECURITY_ATTACK, 1)
    game = with_abilities(plus, plus)
    assert game.keywords("X-4") == ["Security Attack +2"] and game.do("attack X-4").count("B", "security") == 2
    assert with_abilities(keyword(Keyword.SECURITY_ATTACK, -2), B_security="none").do("attack X-4").idle


def test_blocker_takes_the_attack_only_while_unsuspended():
    game = with_abilities(keyword(Keyword.BLOCKER), A_battle="R-3, R-4", B_battle="X-4, R-5").do("attack R-3")
    assert game.moves == ["skip", "block X-4"] and "Blocker" in game.refusal("block R-5")
    game.do("block X-4", "attack R-4")
    assert (game.zone("A", "trash"), game.count("B", "security"), game.idle) == (["R-3"], 4, True)


def test_recovery_puts_deck_cards_on_top_of_security():
    assert resolving(t.Recover(2), A_deck="R-3, R-4, R-5").zone("A", "security")[:3] == ["R-4", "R-3", "blank"]


def test_piercing_checks_only_after_a_deletion():
    game = with_abilities(keyword(Keyword.PIERCING), B_battle="R-3 suspended").do("attack X-4 R-3")
    assert game.count("B", "security") == 4
    game = arena(
        digimon("X-4", keyword(Keyword.PIERCING)),
        digimon("Y-4", keyword(Keyword.ARMOR_PURGE), dp=1000),
        A_battle="X-4",
        B_battle="Y-4/R-3 suspended",
    )
    assert game.do("attack X-4 Y-4", "yes").count("B", "security") == 5


def test_draw_takes_what_there_is():
    game = resolving(t.Draw(3), A_deck="R-3, R-4")
    assert (game.zone("A", "hand"), game.winner) == (["R-3", "R-4"], None)


def test_jamming_survives_security_but_not_a_digimon():
    position = {"B_security": "R-6, ...", "B_battle": "R-6 suspended"}
    assert with_abilities(keyword(Keyword.JAMMING), **position).do("attack X-4").field("A") == ["X-4"]
    assert with_abilities(keyword(Keyword.JAMMING), **position).do("attack X-4 R-6").field("A") == []


def test_digisorption_suspends_for_a_reduction_but_not_in_breeding():
    game = with_abilities(keyword(Keyword.DIGISORPTION, 2), A_hand="X-4", A_battle="R-3, R-5")
    game.do("digivolve R-3 X-4", "yes", "pick R-5")
    assert (game.memory, game.suspended("R-5")) == (3, True)
    game = with_abilities(keyword(Keyword.DIGISORPTION, 2), A_hand="X-4", A_breeding="R-3", A_battle="R-5")
    assert game.do("digivolve R-3 X-4").memory == 1


def test_reboot_unsuspends_in_the_opponents_phase():
    game = with_abilities(keyword(Keyword.REBOOT), A_battle="X-4 suspended, R-3 suspended").do("pass")
    assert (game.suspended("X-4"), game.suspended("R-3")) == (False, True)


def test_de_digivolve_takes_the_named_number_and_stops_at_level_3():
    position = {"B_battle": "R-6/R-5/R-4/R-3/E-2"}
    assert resolving(t.DeDigivolve(theirs(count=1), 4), **position).do("mode 4").field("B") == ["R-3/E-2"]
    assert resolving(t.DeDigivolve(theirs(count=1), 4), **position).do("mode 1").field("B") == ["R-5/R-4/R-3/E-2"]
    # An egg has no DP, so the rule check trashes it.
    assert resolving(t.DeDigivolve(theirs(count=1), 1), B_battle="R-4/E-2").zone("B", "trash") == ["E-2", "R-4"]


def test_retaliation_deletes_the_winner_of_a_battle_only():
    assert beaten_in_battle(Keyword.RETALIATION).field("A") == []
    assert attacked_by_effect(Keyword.RETALIATION, A_battle="R-6").field("A") == ["R-6"]


def test_digi_burst_trashes_sources_and_triggers_them():
    burst = timed(Timing.MAIN, t.Pay(t.DigiBurst(2), GAIN))
    trashed = t.On(t.Event.TRASH, t.Is(THIS_CARD), cause=t.Cause(t.Means.DIGI_BURST))
    source = digimon("Y-3", t.Triggered((trashed,), t.Draw(1), box=Box.INHERITED, zone=None), level=3)
    game = arena(digimon("X-4", burst), source, A_battle="X-4/Y-3/R-3/E-2").do("activate X-4", "pick Y-3 E-2")
    assert (game.field("A"), game.memory, game.count("A", "hand")) == (["X-4/R-3"], 4, 1)
    assert game.refusal("activate X-4")


def test_rush_attacks_on_arrival():
    assert "attack X-4" in with_abilities(keyword(Keyword.RUSH), A_hand="X-4").do("play X-4").moves


def test_blitz_needs_the_opponent_to_have_memory():
    blitz = timed(Timing.WHEN_DIGIVOLVING, t.Blitz())
    game = with_abilities(blitz, memory=1, A_battle="R-3", A_hand="X-4").do("digivolve R-3 X-4", "yes")
    assert (game.count("B", "security"), game.player) == (4, "B")
    assert with_abilities(blitz, memory=2, A_battle="R-3", A_hand="X-4").do("digivolve R-3 X-4").idle


def test_delay_waits_a_turn():
    card = option("O-1", t.Move(THIS_CARD, t.Zone.BATTLE), timed(Timing.MAIN, t.Pay(t.Delay(), GAIN)))
    game = arena(card, A_hand="O-1").do("use O-1")
    assert game.field("A") == ["O-1"] and game.refusal("activate O-1")
    game.do("pass", "pass", "activate O-1")
    assert (game.memory, game.zone("A", "trash")) == (4, ["O-1"])


def test_decoy_saves_a_listed_digimon():
    game = attacked_by_effect(Keyword.DECOY, 0, BEAST, battle="X-4, R-3, R-5").do("pick R-3", "yes")
    assert game.field("B") == ["R-3", "R-5"]
    assert attacked_by_effect(Keyword.DECOY, 0, BEAST, battle="X-4, R-3, R-5").do("pick R-5").idle


def test_armor_purge_needs_a_card_beneath():
    game = attacked_by_effect(Keyword.ARMOR_PURGE, battle="X-4/R-3 suspended").do("yes")
    assert (game.field("B"), game.suspended("R-3"), game.zone("B", "trash")) == (["R-3"], True, ["X-4"])
    assert attacked_by_effect(Keyword.ARMOR_PURGE).field("B") == []


def test_save_goes_under_a_tamer():
    save = timed(Timing.ON_DELETION, t.Save())
    game = with_abilities(save, A_hand="O-8", B_battle="X-4/R-3, T-1/R-5").do("use O-8", "yes")
    assert (game.field("B"), game.zone("B", "trash")) == (["T-1/R-5/X-4"], ["R-3"])


def test_material_save_keeps_listed_sources_and_still_dies():
    xros = t.DigiXros(1, (t.Material(t.Named("Pup")),))
    game = with_abilities(xros, keyword(Keyword.MATERIAL_SAVE, 2), A_hand="O-8", B_battle="X-4/R-3/U-4/R-3, T-1")
    game.do("use O-8", "yes")
    assert (game.field("B"), game.zone("B", "trash")) == (["T-1/R-3/R-3"], ["X-4", "U-4"])


def test_evade_suspends_to_survive():
    assert attacked_by_effect(Keyword.EVADE).do("yes").suspended("X-4")
    assert attacked_by_effect(Keyword.EVADE, battle="X-4 suspended").field("B") == []


def test_raid_turns_on_the_strongest_unsuspended_digimon():
    game = with_abilities(keyword(Keyword.RAID), B_battle="R-3, R-4, R-6 suspended").do("attack X-4", "yes")
    assert (game.field("B"), game.count("B", "security")) == (["R-3", "R-6"], 5)


def test_alliance_lends_dp_and_a_check_for_the_attack():
    game = with_abilities(keyword(Keyword.ALLIANCE), A_battle="X-4, R-4", B_security="R-5, ...").do("attack X-4", "yes")
    assert game.logged("9000 DP") and game.suspended("R-4")
    assert (game.count("B", "security"), game.dp("X-4"), game.stack("X-4")["checks"]) == (3, 5000, 1)


def test_barrier_works_only_in_battle():
    game = beaten_in_battle(Keyword.BARRIER).do("yes")
    assert (game.field("B"), game.count("B", "security")) == (["X-4"], 4)
    assert attacked_by_effect(Keyword.BARRIER).field("B") == []


def test_blast_digivolve_counters_at_no_cost():
    game = with_abilities(keyword(Keyword.BLAST_DIGIVOLVE), A_battle="R-4", B_battle="R-3 suspended", B_hand="X-4")
    game.do("attack R-4 R-3", "activate X-4")
    assert (game.field("A"), game.field("B"), game.memory) == ([], ["X-4/R-3"], 3)


def test_fortitude_needs_digivolution_cards():
    game = attacked_by_effect(Keyword.FORTITUDE, battle="X-4/R-3 suspended")
    assert (game.field("B"), game.suspended("X-4"), game.memory) == (["X-4"], False, 3)
    assert attacked_by_effect(Keyword.FORTITUDE).field("B") == []


def test_mind_link_skips_a_digimon_that_has_a_tamer():
    linker = tamer("T-2", timed(Timing.MAIN, t.MindLink(yours(count=1))))
    assert arena(linker, A_battle="T-2, R-4/T-1, R-5/R-4").do("activate T-2").field("A") == ["R-4/T-1", "R-5/R-4/T-2"]


def test_partition_plays_all_or_none():
    listed = (0, t.HasColor("Blue"), BEAST)
    assert attacked_by_effect(Keyword.PARTITION, *listed, battle="X-4/U-4/R-3").do("yes").field("B") == ["U-4", "R-3"]
    assert attacked_by_effect(Keyword.PARTITION, *listed, battle="X-4/U-4").field("B") == []
    assert beaten_in_battle(Keyword.PARTITION, *listed, battle="X-4/U-4/R-3 suspended").field("B") == []


def test_collision_makes_any_digimon_block():
    game = with_abilities(keyword(Keyword.COLLISION), B_battle="R-3, R-4").do("attack X-4")
    assert game.moves == ["block R-3", "block R-4"]
    assert game.do("block R-3").keywords("R-4") == []


def test_blast_dna_digivolve_takes_one_material_from_the_hand():
    pair = (t.Named("Hound"), t.Named("Seal"))
    abilities = (t.DnaFrom(pair, 4), keyword(Keyword.BLAST_DNA_DIGIVOLVE, 0, *pair))
    game = with_abilities(*abilities, A_battle="R-6", B_battle="U-4 suspended", B_hand="X-4, R-4")
    game.do("attack R-6 U-4", "activate X-4")
    assert (game.field("B"), game.memory, game.count("B", "security")) == (["X-4/R-4/U-4"], 3, 5)


def test_scapegoat_deletes_another_instead():
    assert attacked_by_effect(Keyword.SCAPEGOAT, battle="X-4, R-3").do("pick X-4", "yes").field("B") == ["X-4"]
    own_effect = resolving(t.Delete(yours(level(4))), digimon("X-4", keyword(Keyword.SCAPEGOAT)), A_battle="X-4, R-3")
    assert own_effect.field("A") == ["R-3"]


def test_vortex_attacks_a_digimon_even_when_new():
    game = with_abilities(keyword(Keyword.VORTEX), A_battle="X-4 new", B_battle="R-3 suspended").do("pass", "yes")
    assert game.field("B") == []
    assert with_abilities(keyword(Keyword.VORTEX)).do("pass").player == "B"


def test_overclock_spends_a_token_to_attack_without_suspending():
    game = with_abilities(keyword(Keyword.OVERCLOCK, 0, BEAST), A_battle="X-4, token, R-5").do("pass", "yes")
    assert (game.field("A"), game.suspended("X-4"), game.count("B", "security")) == (["X-4", "R-5"], False, 4)


def test_iceclad_compares_digivolution_cards():
    assert beaten_in_battle(Keyword.ICECLAD, battle="X-4/R-3 suspended").field("A") == []


def test_decode_plays_a_source_and_still_leaves():
    game = attacked_by_effect(Keyword.DECODE, 0, BEAST, option="O-9", battle="X-4/U-4/R-3").do("yes")
    assert (game.field("B"), game.zone("B", "hand"), game.zone("B", "trash")) == (["R-3"], ["X-4"], ["U-4"])


def test_fragment_needs_the_whole_number():
    assert attacked_by_effect(Keyword.FRAGMENT, 2, battle="X-4/R-3/E-2").do("yes").field("B") == ["X-4"]
    assert attacked_by_effect(Keyword.FRAGMENT, 2, battle="X-4/R-3").field("B") == []


def test_execute_attacks_an_unsuspended_digimon_and_is_deleted():
    game = with_abilities(keyword(Keyword.EXECUTE), B_battle="R-3").do("pass", "yes", "attack X-4 R-3")
    assert (game.field("A"), game.field("B")) == ([], [])
    assert with_abilities(keyword(Keyword.EXECUTE)).do("pass", "no").field("A") == ["X-4"]


def test_progress_is_immune_while_attacking():
    trap = option("O-1", GAIN, timed(Timing.SECURITY, t.Delete(theirs(count=1))))
    game = arena(digimon("X-4", keyword(Keyword.PROGRESS)), trap, A_battle="X-4", B_security="O-1, ...")
    assert game.do("attack X-4").field("A") == ["X-4"]
    assert attacked_by_effect(Keyword.PROGRESS).field("B") == []


def test_link_raises_the_limit():
    game = with_abilities(keyword(Keyword.LINK, 1), A_battle="X-4 link=L-3", A_hand="L-3 x2").do("link L-3 X-4")
    assert (game.dp("X-4"), game.zone("A", "trash")) == (9000, [])
    game.do("link L-3 X-4", "pick L-3")
    assert (game.dp("X-4"), game.zone("A", "trash")) == (9000, ["L-3"])


def test_training_works_in_breeding_and_adds_a_face_down_card():
    game = with_abilities(keyword(Keyword.TRAINING), A_breeding="X-4/E-2", A_deck="R-6, ...").do("activate X-4")
    assert (game.zone("A", "breeding"), game.suspended("X-4")) == (["X-4/E-2/R-6*"], True)
    assert game.state.table([1]).zone("breeding", 0).pieces[0].under[-1].card is None


def test_use_req_waives_the_colours():
    card, (_, main) = option("O-1", GAIN)
    needy = (card, (main, keyword(Keyword.USE_REQ, 0, BEAST)))
    assert arena(needy, A_hand="O-1", A_breeding="R-3").do("use O-1").memory == 4
    assert "white" in arena(needy, A_hand="O-1", A_battle="R-5").refusal("use O-1")


def test_ascension_goes_to_security():
    assert attacked_by_effect(Keyword.ASCENSION).do("yes").zone("B", "security")[:2] == ["X-4", "blank"]


def test_engage_attacks_at_the_end_of_the_turn():
    game = with_abilities(keyword(Keyword.ENGAGE)).do("pass", "yes")
    assert (game.count("B", "security"), game.player) == (4, "B")


def test_guard_keeps_all_the_others():
    sweep = t.Move(theirs(level(4, t.Op.MORE)), t.Zone.HAND)
    game = resolving(sweep, digimon("X-4", keyword(Keyword.GUARD)), B_battle="X-4, R-5, R-6").do("yes")
    assert game.field("B") == ["R-5", "R-6"]


def test_detach_trashes_a_link_card_to_stay():
    game = attacked_by_effect(Keyword.DETACH, 0, t.Named("Plug"), option="O-9", battle="X-4 link=L-3").do("yes")
    assert (game.field("B"), game.zone("B", "trash")) == (["X-4"], ["L-3"])


def test_succession_takes_the_uppermost_listed_source():
    cards = (
        digimon("X-4", keyword(Keyword.SUCCESSION, 0, level(3))),
        digimon("Y-3", keyword(Keyword.RUSH), t.Static(THIS, (t.ChangeDP(1000),)), level=3),
        digimon("Z-3", keyword(Keyword.BLOCKER), level=3),
    )
    game = arena(*cards, A_battle="X-4/U-4/Y-3/Z-3")
    assert (game.keywords("X-4"), game.dp("X-4")) == (["Succession", "Rush"], 6000)
