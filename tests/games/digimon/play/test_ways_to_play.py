"""Requirement lines and every way to play or digivolve, on made-up cards."""

from deckwright.games.digimon.card import DigivolveCost
from deckwright.games.digimon.effects import tree as t
from deckwright.games.digimon.effects.tree import Box, Event, Means, Timing, Zone
from tests.games.digimon.play.made_up import (
    DIGIMON,
    FREE,
    GAIN,
    TAMER,
    THIS,
    YOU,
    arena,
    digimon,
    has,
    level,
    query,
    resolving,
    tamer,
    theirs,
    timed,
    under,
    when,
    with_abilities,
    would,
    yours,
)

PUP, HOUND, SEAL = t.Named("Pup"), t.Named("Hound"), t.Named("Seal")


def test_the_player_picks_among_the_requirements_met():
    game = with_abilities(t.DigivolveFrom(PUP, 0), t.DeckRule(copies=50), A_breeding="R-3", A_hand="X-4")
    assert [move for move in game.moves if "digivolve" in move] == ["digivolve R-3 X-4 0", "digivolve R-3 X-4 2"]
    assert "none of the digivolution" in with_abilities(A_battle="U-4", A_hand="X-4").refusal("digivolve U-4 X-4")


def test_a_permission_has_its_condition_and_does_not_work_in_breeding():
    permission = t.DigivolveFrom(SEAL, 1, t.Matches(theirs()), battle_only=True)
    assert with_abilities(permission, A_battle="U-4", A_hand="X-4", B_battle="R-3").do("digivolve U-4 X-4").memory == 2
    assert with_abilities(permission, A_battle="U-4", A_hand="X-4").refusal("digivolve U-4 X-4")
    assert with_abilities(permission, A_breeding="U-4", A_hand="X-4", B_battle="R-3").refusal("digivolve U-4 X-4")


def test_a_tamer_counts_as_a_digimon_digivolving_only_under_as_if():
    watcher = tamer("T-2", when(Event.DIGIVOLVE, t.Recover(1), DIGIMON), color="Blue")
    for line, security in (
        (t.DigivolveFrom(TAMER, None, as_digimon=True, as_level=3), 6),
        (t.DigivolveFrom(TAMER, 2), 5),
    ):
        game = arena(digimon("X-4", line), watcher, A_battle="T-1, T-2", A_hand="X-4").do("digivolve T-1 X-4")
        assert (game.memory, game.count("A", "security")) == (1, security)


def test_circles_can_name_a_grade_or_any_colour():
    circles = (DigivolveCost("All", "Beast", 1), DigivolveCost("Green/Blue", "4", 3))
    game = arena(digimon("X-5", digivolve_costs=circles), A_battle="R-3, R-4, U-4", A_hand="X-5")
    assert [move for move in game.moves if "digivolve" in move] == ["digivolve R-3 X-5 1", "digivolve U-4 X-5 3"]


def test_dna_makes_a_new_unsuspended_digimon():
    by_dna = timed(Timing.WHEN_DIGIVOLVING, t.If(t.CausedBy(t.Cause(Means.DNA)), GAIN))
    game = with_abilities(
        t.DnaFrom((SEAL, HOUND), 0), by_dna, A_battle="R-4/R-3 suspended new link=L-3, U-4/E-2, U-4", A_hand="X-4"
    ).do("tool dp R-4 1000", "digivolve R-4 X-4 dna", "pick U-4")
    assert (game.field("A"), game.zone("A", "trash")) == (["U-4", "X-4/U-4/E-2/R-4/R-3"], ["L-3"])
    assert (game.memory, game.dp("X-4"), game.count("A", "hand")) == (4, 5000, 1) and "attack X-4" in game.moves


def test_burst_returns_a_tamer_and_ends_with_the_turn():
    line = t.BurstFrom(t.Named("Warden"), TAMER, 0)
    assert with_abilities(line, A_battle="R-6", A_hand="X-4").refusal("digivolve R-6 X-4")
    game = with_abilities(line, A_battle="R-6, T-1", A_hand="X-4").do("digivolve R-6 X-4")
    assert (game.field("A"), game.zone("A", "hand")) == (["X-4/R-6"], ["T-1", "blank"])
    assert game.do("pass").field("A") == ["R-6"]


def test_app_fusion_needs_two_different_names():
    line = t.AppFusionFrom(("Seal", "Plug"), 1)
    game = with_abilities(line, A_battle="U-4 link=L-3, L-3 link=L-3", A_hand="X-4")
    assert [move for move in game.moves if "fusion" in move] == ["digivolve U-4 X-4 fusion"]
    assert (game.do("digivolve U-4 X-4").field("A")[0], game.memory) == ("X-4/L-3/U-4", 2)


def test_digixros_fills_each_slot_once_and_may_be_declined():
    cards = (
        digimon("X-5", t.DigiXros(2, (t.Material(PUP), t.Material(HOUND))), cost=6),
        digimon("Y-4", t.XrosName(("Hound",))),
        tamer("T-2", when(Event.PLAY, t.Draw(1), cause=t.Cause(Means.DIGIXROS))),
    )
    position = {"A_battle": "T-2, R-3/E-2", "A_hand": "X-5, R-3, Y-4, U-4", "memory": 6}
    game = arena(*cards, **position).do("play X-5", "pick Y-4", "pick R-3")
    assert (game.field("A"), game.memory, game.zone("A", "trash")) == (["T-2", "X-5/R-3/Y-4"], 4, ["E-2"])
    assert game.zone("A", "hand") == ["R-3", "U-4", "blank"]
    game = arena(*cards, **position).do("play X-5", "done")
    assert (game.memory, game.count("A", "hand")) == (0, 3)


def test_a_play_that_needs_its_materials_commits_to_them():
    card = digimon("X-5", t.DigiXros(1, (t.Material(DIGIMON, None, "name"),)), cost=12)
    assert arena(card, memory=0, A_hand="X-5, R-3, R-3").refusal("play X-5")
    game = arena(card, memory=0, A_hand="X-5, R-3, R-4, R-5").do("play X-5", "pick R-3")
    assert "done" not in game.moves and game.do("pick R-4", "done").memory == -10


def test_a_digixros_material_can_be_kept_from_leaving():
    cards = (
        digimon("X-5", t.DigiXros(2, (t.Material(level(4)),))),
        digimon("Y-4", would(Event.LEAVE, t.Prevent(THIS))),
    )
    game = arena(*cards, A_battle="Y-4", A_hand="X-5").do("play X-5", "pick Y-4")
    assert (game.field("A"), game.memory) == (["Y-4", "X-5"], 0)


def test_assembly_needs_the_whole_list_from_the_trash():
    card = digimon("X-5", t.Assembly(4, (t.Material(PUP), t.Material(HOUND))), cost=6)
    game = arena(card, A_hand="X-5", A_trash="R-4, R-3").do("play X-5", "pick R-4")
    assert (game.field("A"), game.memory) == (["X-5/R-3/R-4"], 1)
    assert arena(card, A_hand="X-5, R-3", A_trash="R-4").do("play X-5").field("A") == ["X-5"]


def test_a_link_lends_dp_and_is_trashed_when_it_no_longer_fits():
    plug = digimon("Y-3", t.LinkTo(level(3), 2), has(t.WithKeyword(t.Keyword.RUSH), box=Box.LINK), link_dp=3000)
    game = arena(plug, A_battle="R-3, Y-3/E-2, R-5", A_hand="R-4", memory=5)
    assert "can't be linked" in game.refusal("link Y-3 R-5")
    game.do("link Y-3 R-3")
    assert (game.memory, game.dp("R-3"), game.keywords("R-3"), game.zone("A", "trash")) == (3, 5000, ["Rush"], ["E-2"])
    assert game.do("digivolve R-3 R-4").stack("R-4")["links"] == []


def test_overflow_costs_memory_when_an_ace_leaves_the_field_or_a_stack():
    ace = digimon("X-4", overflow=3)
    assert resolving(t.Move(theirs(), Zone.HAND), ace, B_battle="X-4").memory == 6
    assert resolving(t.Move(under(yours()), Zone.TRASH), ace, A_battle="R-5/X-4").memory == 0
    assert resolving(t.Move(query(Zone.HAND, YOU), Zone.TRASH), ace, A_hand="X-4").memory == 3
    assert resolving(t.Play(under(yours()), FREE), ace, A_battle="R-5/X-4").memory == 3


def test_a_dual_card_is_used_or_digivolved_into_but_never_played():
    abilities = (t.ArtsDigivolve(), timed(Timing.OPTION, t.Draw(2), box=Box.OPTION))
    dual = digimon("X-4", *abilities, category="Digimon/Option", cost=None, use_cost=1, option_colors=("Blue",))
    game = arena(dual, A_battle="R-3", A_hand="X-4")
    assert "no play cost" in game.refusal("play X-4") and "blue" in game.refusal("use X-4")
    game = arena(dual, A_battle="R-3, U-4", A_hand="X-4").do("use X-4", "digivolve R-3 X-4")
    assert (game.field("A"), game.memory, game.count("A", "hand")) == (["X-4/R-3", "U-4"], 2, 3)
    assert arena(dual, A_battle="R-3, U-4", A_hand="X-4").do("use X-4", "skip").zone("A", "trash") == ["X-4"]


def test_materials_that_an_effect_allows_count_towards_an_affordable_play():
    giant = digimon("X-7", t.DigiXros(2, (t.Material(t.Named("Pup")),)), cost=15)
    opener = tamer("T-2", would(Event.PLAY, t.Pay(t.Suspend(THIS), t.AllowMaterials((under(THIS),))), None))
    assert "at most 13" in arena(giant, opener, A_hand="X-7", A_battle="T-2/R-4").refusal("play X-7")
    game = arena(giant, opener, A_hand="X-7", A_battle="T-2/R-3").do("play X-7")
    assert (game.field("A"), game.memory) == (["T-2", "X-7/R-3"], -10)
