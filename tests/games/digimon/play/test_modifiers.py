"""Each kind of modifier, each thing that can be forbidden, and each duration, on made-up cards."""

import pytest

from deckwright.games.digimon.effects import tree as t
from deckwright.games.digimon.effects.tree import Box, Deed, Duration, Event, Keyword, Means, Op, Stat, Timing, Zone
from tests.games.digimon.play.made_up import (
    DIGIMON,
    FREE,
    GAIN,
    OPPONENT,
    TAMER,
    THIS,
    YOU,
    arena,
    digimon,
    has,
    keyword,
    level,
    option,
    query,
    resolving,
    seq,
    tamer,
    theirs,
    timed,
    under,
    with_abilities,
    would,
    yours,
)

PLUS = (t.ChangeDP(1000),)
THEIR_EFFECT = t.Cause(Means.EFFECT, OPPONENT)


@pytest.mark.parametrize(
    ("duration", "turns"),
    [(Duration.TURN, 1), (Duration.YOUR_TURN, 1), (Duration.OPPONENTS_TURN, 2), (Duration.FOREVER, 6)],
)
def test_a_duration_in_turns(duration, turns):
    game, seen = resolving(t.Apply(yours(count=1), PLUS, duration), A_battle="R-3"), []
    for _ in range(6):
        seen.append(game.dp("R-3"))
        game.do("pass")
    assert seen == [3000] * turns + [2000] * (6 - turns)


@pytest.mark.parametrize(("duration", "survives"), [(Duration.ATTACK, True), (Duration.BATTLE, False)])
def test_a_duration_within_an_attack(duration, survives):
    boost = timed(Timing.WHEN_ATTACKING, t.Apply(THIS, (t.ChangeDP(3000),), duration))
    game = with_abilities(boost, keyword(Keyword.SECURITY_ATTACK, 1), B_security="R-5 x2").do("attack X-4")
    assert game.count("B", "security") == 0 and game.field("A") == ["X-4"] * survives
    assert not survives or game.dp("X-4") == 5000


def test_all_reaches_later_arrivals_and_its_amount_is_fixed():
    effect = t.Apply(yours(), (t.ChangeDP(t.Scaled(1000, t.Count(yours()))),), Duration.TURN)
    game = resolving(effect, A_battle="R-4", A_hand="R-3").do("play R-3")
    assert (game.dp("R-4"), game.dp("R-3")) == (5000, 3000)


def test_zero_dp_deletes_only_after_the_effect():
    down, up = (t.Apply(theirs(), (t.ChangeDP(amount),), Duration.TURN) for amount in (-4000, 1000))
    assert resolving(seq(down, up), B_battle="R-3, R-4").field("B") == ["R-4"]


def test_set_dp_is_the_base_for_changes():
    game = resolving(t.Apply(yours(), (t.SetDP(1000),), Duration.TURN), digimon("X-4", has(*PLUS)), A_battle="X-4")
    assert game.dp("X-4") == 2000


def test_a_modifier_can_read_what_it_changes():
    assert with_abilities(has(*PLUS, condition=t.Matches(THIS, t.StatIs(Stat.DP, Op.AT_LEAST, 5000)))).dp("X-4") == 6000


def test_boxes_and_turns():
    cards = (digimon("X-4", has(*PLUS, box=Box.INHERITED, turn=YOU)), digimon("Y-3", has(*PLUS, box=Box.LINK)))
    game = arena(*cards, A_battle="X-4, R-5/X-4, R-3 link=Y-3", B_battle="R-5/X-4")
    assert [game.dp(*each) for each in (("X-4",), ("R-5", "A"), ("R-5", "B"), ("R-3",))] == [5000, 8000, 7000, 3000]


def test_a_granted_ability_belongs_to_the_digimon_and_works_on_its_deletion():
    curse = t.Apply(theirs(count=1), (t.WithAbility(timed(Timing.ON_DELETION, t.Draw(2))),), Duration.TURN)
    game = resolving(seq(curse, t.Delete(theirs())), B_battle="R-3")
    assert (game.count("A", "hand"), game.count("B", "hand")) == (0, 2)


def test_a_granted_keyword_triggers():
    game = with_abilities(t.Static(yours(), (t.WithKeyword(Keyword.RAID),)), A_battle="X-4, R-4", B_battle="R-3")
    assert game.do("attack R-4", "yes").field("B") == []


def test_treat_as_changes_colour_and_makes_a_tamer_a_digimon():
    blue = t.Apply(yours(count=1), (t.TreatAs(colors=("Blue",), replace=True),), Duration.TURN)
    game = resolving(blue, A_battle="R-3", A_hand="R-4, U-4")
    assert game.refusal("digivolve R-3 R-4") and game.do("digivolve R-3 U-4")
    brave = t.Apply(query(Zone.BATTLE, YOU, TAMER, count=1), (t.TreatAs(digimon_dp=3000),), Duration.TURN)
    game = resolving(brave, A_battle="T-1", B_security="R-3, ...").do("attack T-1")
    assert game.dp("T-1") == 3000 and game.do("pass").dp("T-1") is None


def test_colors_of_sources_and_borrowed_abilities():
    assert (
        "digivolve X-4 U-5 2"
        in arena(
            digimon("X-4", has(t.ColorsOfSources())),
            digimon("U-5", level=5, color="Blue"),
            A_battle="X-4/U-4",
            A_hand="U-5",
        ).moves
    )
    lender = digimon("Y-3", timed(Timing.WHEN_ATTACKING, GAIN), has(*PLUS), level=3)
    heir = digimon("X-4", has(t.BorrowAbilities(level(3), (Timing.WHEN_ATTACKING,))))
    game = arena(heir, lender, A_battle="X-4/Y-3").do("attack X-4")
    assert (game.memory, game.dp("X-4")) == (4, 5000)


def test_change_play_cost_and_raise_deletion_limit():
    cheapen = t.Apply(theirs(), (t.ChangePlayCost(-2),), Duration.TURN)
    sweep = t.Delete(theirs(t.StatIs(Stat.PLAY_COST, Op.AT_MOST, 2)))
    assert resolving(seq(cheapen, sweep), B_battle="R-4, R-5").field("B") == ["R-5"]
    booster = tamer("T-2", t.Static(YOU, (t.RaiseDeletionLimit(2000),)))
    sweep = t.Delete(theirs(t.StatIs(Stat.DP, Op.AT_MOST, 2000)))
    assert resolving(sweep, booster, A_battle="T-2", B_battle="R-4, R-5").field("B") == ["R-5"]


def test_dna_stand_in():
    cards = (
        digimon("X-4", has(t.DnaStandIn(t.Named("Mon X-7"), 6))),
        digimon("X-7", t.DnaFrom((level(6), level(5)), 0)),
    )
    assert arena(*cards, A_battle="R-5, X-4", A_hand="X-7").do("digivolve R-5 X-7 dna").field("A") == ["X-7/X-4/R-5"]


def test_turn_ends_at():
    game = with_abilities(t.Static(YOU, (t.TurnEndsAt(3),)), memory=0, A_hand="R-3 x2").do("play R-3")
    assert (game.player, game.memory) == ("A", -2) and game.do("play R-3").player == "B"


def test_silence_stops_a_timing():
    hush = t.Apply(yours(), (t.Silence((Timing.WHEN_ATTACKING,)),), Duration.TURN)
    loud = digimon("X-4", timed(Timing.WHEN_ATTACKING, GAIN), timed(Timing.END_OF_ATTACK, t.Draw(1)))
    game = resolving(hush, loud, A_battle="X-4").do("attack X-4")
    assert (game.memory, game.count("A", "hand")) == (3, 1)


def test_attack_unsuspended_and_digivolve_permit_and_security_dp():
    game = with_abilities(has(t.AttackUnsuspended(level(3))), B_battle="R-3, R-4")
    assert "attack X-4 B:R-3" in game.moves and "suspended" in game.refusal("attack X-4 R-4")
    assert with_abilities(has(t.DigivolvePermit(level(6), 3)), A_hand="R-6").do("digivolve X-4 R-6").memory == 0
    game = with_abilities(t.Static(YOU, (t.SecurityDP(5000),)), A_battle="R-5", B_battle="X-4", B_security="R-3")
    assert game.do("attack R-5").field("A") == []


@pytest.mark.parametrize(
    ("forbid", "refused", "allowed"),
    [
        (t.Forbid(Deed.ATTACK), "attack X-4", "digivolve X-4 R-5"),
        (t.Forbid(Deed.SUSPEND), "attack X-4", "pass"),
        (t.Forbid(Deed.ATTACK_PLAYERS), "attack X-4", "attack X-4 R-3"),
        (t.Forbid(Deed.ATTACK_DIGIMON, other=level(3)), "attack X-4 R-3", "attack X-4 U-4"),
        (t.Forbid(Deed.DIGIVOLVE), "digivolve X-4 R-5", "attack X-4"),
    ],
)
def test_a_digimon_is_forbidden_an_action(forbid, refused, allowed):
    game = with_abilities(has(forbid), A_hand="R-5", B_battle="R-3 suspended, U-4 suspended")
    assert "effect" in game.refusal(refused) and game.do(allowed)


def test_forbidding_blocks_and_attacks_on_a_digimon():
    wall = digimon("Y-4", keyword(Keyword.BLOCKER))
    for deed in (Deed.BE_BLOCKED, Deed.SWITCH_TARGET):
        assert arena(digimon("X-4", has(t.Forbid(deed))), wall, A_battle="X-4", B_battle="Y-4").do("attack X-4").idle
    position = {"A_battle": "R-3", "B_battle": "X-4"}
    assert with_abilities(keyword(Keyword.BLOCKER), has(t.Forbid(Deed.BLOCK)), **position).do("attack R-3").idle
    assert with_abilities(has(t.Forbid(Deed.BE_ATTACKED)), A_battle="R-3", B_battle="X-4 suspended").refusal(
        "attack R-3 X-4"
    )


@pytest.mark.parametrize(
    ("deed", "effect"),
    [
        (Deed.BE_DELETED, t.Delete(theirs())),
        (Deed.RETURN_TO_HAND, t.Move(theirs(), Zone.HAND)),
        (Deed.RETURN_TO_DECK, t.Move(theirs(), Zone.DECK)),
        (Deed.LOSE_DP, t.Apply(theirs(), (t.ChangeDP(-1000),), Duration.TURN)),
        (Deed.BE_DE_DIGIVOLVED, t.DeDigivolve(theirs(), 1)),
        (Deed.LOSE_SOURCES, t.Move(under(theirs()), Zone.TRASH)),
        (Deed.UNSUSPEND, t.Unsuspend(theirs())),
    ],
)
def test_protection_and_immunity_stop_an_effect(deed, effect):
    def after(*abilities):
        return resolving(effect, digimon("X-4", *abilities), B_battle="X-4/R-3 suspended").report["seats"]["B"]

    untouched = with_abilities(B_battle="X-4/R-3 suspended").report["seats"]["B"]
    assert after() != untouched
    assert after(has(t.Forbid(deed, THEIR_EFFECT))) == after(has(t.Forbid(Deed.BE_AFFECTED, THEIR_EFFECT))) == untouched
    assert after(has(t.Forbid(deed, t.Cause(Means.EFFECT, OPPONENT, source=DIGIMON)))) != untouched


def test_a_lasting_effect_takes_hold_when_immunity_ends():
    shy = has(t.Forbid(Deed.BE_AFFECTED, THEIR_EFFECT), turn=OPPONENT)
    game = resolving(t.Apply(theirs(count=1), PLUS, Duration.OPPONENTS_TURN), digimon("X-4", shy), B_battle="X-4")
    assert game.dp("X-4") == 5000 and game.do("pass").dp("X-4") == 6000


def test_forbidding_the_unsuspend_phase_and_security_effects():
    stuck = has(t.Forbid(Deed.UNSUSPEND, t.Cause(Means.UNSUSPEND_PHASE)))
    assert with_abilities(stuck, B_battle="X-4 suspended").do("pass").suspended("X-4")
    trap = option("O-1", GAIN, timed(Timing.SECURITY, t.Delete(theirs())))
    game = arena(digimon("X-4", has(t.Forbid(Deed.CHECK_EFFECTS))), trap, A_battle="X-4", B_security="O-1")
    assert game.do("attack X-4").field("A") == ["X-4"]


def bound(deed, effect=GAIN, *cards, other=None, **keys):
    """B's Tamer forbids A the deed. A holds O-1 with the effect."""
    warden = tamer("T-2", t.Static(OPPONENT, (t.Forbid(deed, other=other),)))
    hand = f"O-1, {keys.pop('A_hand', '')}"
    return arena(warden, option("O-1", effect), *cards, B_battle="T-2", A_hand=hand, **keys)


def test_a_player_is_forbidden_a_deed():
    game = bound(Deed.PLAY, other=level(3), A_hand="R-3, R-4")
    assert game.refusal("play R-3") and "play R-4" in game.moves
    assert bound(Deed.USE).refusal("use O-1")
    assert bound(Deed.GAIN_MEMORY).do("use O-1").memory == 3
    assert bound(Deed.ADD_SECURITY, t.Recover(1)).do("use O-1").count("A", "security") == 5
    assert bound(Deed.MOVE, phase="breeding", A_breeding="R-3").idle
    anyhow = t.Digivolve(yours(), query(Zone.HAND, YOU), FREE, ignore_requirements=True)
    assert bound(Deed.IGNORE_REQUIREMENTS, anyhow, A_battle="R-3", A_hand="R-6").do("use O-1").field("A") == ["R-3"]


@pytest.mark.parametrize(
    ("deed", "event", "move", "memory"),
    [
        (Deed.REDUCE_PLAY_COST, Event.PLAY, "play R-5", -3),
        (Deed.REDUCE_DIGIVOLVE_COST, Event.DIGIVOLVE, "digivolve X-4 R-5", 1),
    ],
)
def test_reductions_can_be_forbidden(deed, event, move, memory):
    thrifty = digimon("X-4", would(event, t.ReduceCost(2), None))
    assert bound(deed, GAIN, thrifty, A_battle="X-4", A_hand="R-5").do(move).memory == memory


def test_an_egg_without_dp_stays_in_the_battle_area_while_an_effect_sets_its_dp():
    egg = digimon("E-0", level=None, dp=None, cost=None, category="Digi-Egg")
    play = t.Play(query(Zone.TRASH, YOU, t.OfKind(t.Kind.EGG)), t.Price(free=True))
    giver = tamer("T-2", t.Static(yours(), (t.SetDP(9000),)))
    game = resolving(play, egg, giver, A_trash="E-0, E-2", A_battle="T-2")
    assert (game.field("A"), game.dp("E-0")) == (["T-2", "E-0"], 9000)
    assert game.do("tool send T-2 hand").field("A") == []
