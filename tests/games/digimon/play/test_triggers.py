"""Timings, events, the order of triggers, loops and manual abilities, on made-up cards."""

import pytest

from deckwright.engine.deck import Deck
from deckwright.engine.play import RandomBot, Setup, play_out
from deckwright.games.digimon.effects import tree as t
from deckwright.games.digimon.effects.tree import End, Event, Keyword, Means, Timing, Zone
from tests.games.digimon.play.made_up import (
    GAIN,
    IS_THIS,
    OPPONENT,
    THIS,
    THIS_CARD,
    YOU,
    arena,
    digimon,
    keyword,
    level,
    option,
    query,
    resolving,
    rules_and_pool,
    seq,
    tamer,
    theirs,
    timed,
    under,
    when,
    with_abilities,
    yours,
)

MARK = t.Recover(1)  # leaves a trace that nothing else in these tests does


def marks(game, seat="A"):
    return game.count(seat, "security") - 5


@pytest.mark.parametrize(
    ("timing", "position", "moves"),
    [
        (Timing.ON_PLAY, {"A_hand": "X-4"}, ["play X-4"]),
        (Timing.WHEN_DIGIVOLVING, {"A_hand": "X-4", "A_battle": "R-3"}, ["digivolve R-3 X-4"]),
        (Timing.WHEN_ATTACKING, {}, ["attack X-4"]),
        (Timing.END_OF_ATTACK, {}, ["attack X-4"]),
        (Timing.ON_DELETION, {"B_security": "R-6"}, ["attack X-4"]),
        (Timing.WHEN_MOVING, {"A_breeding": "X-4", "phase": "breeding"}, ["move"]),
        (Timing.WHEN_LINKING, {"A_hand": "X-4", "A_battle": "R-3"}, ["link X-4 R-3"]),
        (Timing.MAIN, {}, ["activate X-4"]),
        (Timing.COUNTER, {"player": "B", "B_battle": "R-3"}, ["attack R-3", "activate X-4"]),
        (Timing.END_OF_YOUR_TURN, {}, ["pass"]),
        (Timing.END_OF_ALL_TURNS, {"player": "B"}, ["pass"]),
        (Timing.START_OF_OPPONENTS_TURN, {}, ["pass"]),
        (Timing.START_OF_OPPONENTS_MAIN_PHASE, {"B_eggs": "E-2"}, ["pass", "skip"]),
        (Timing.END_OF_OPPONENTS_TURN, {}, ["pass", "pass"]),
        (Timing.START_OF_YOUR_TURN, {}, ["pass", "pass"]),
        (Timing.START_OF_YOUR_MAIN_PHASE, {"A_eggs": "E-2"}, ["pass", "pass", "skip"]),
    ],
)
def test_a_timing_fires_on_the_last_move_and_not_before(timing, position, moves):
    game = with_abilities(timed(timing, t.Draw(9)), t.LinkTo(level(3), 0), **position).do(*moves[:-1])
    assert not game.logged("drew 9")
    assert sum("drew 9" in line for line in game.do(moves[-1]).log) == 1


def top(zone, owner=YOU):
    return query(zone, owner, count=1, end=End.TOP)


@pytest.mark.parametrize(
    ("on", "move"),
    [
        (t.On(Event.PLAY, level(4), zones=(Zone.HAND,)), "play R-4"),
        (t.On(Event.USE), "use O-8"),
        (t.On(Event.DIGIVOLVE, level(3), level(4)), "digivolve R-3 R-4"),
        (t.On(Event.DIGIVOLVE, same_level=True), t.Digivolve(yours(level(5)), query(Zone.TRASH, YOU), t.Price(), True)),
        (t.On(Event.ATTACK, at_player=True), "attack R-5"),
        (t.On(Event.CHECK, level(5)), "attack R-5"),
        (t.On(Event.REMOVE_SECURITY, t.OwnedBy(OPPONENT)), "attack R-5"),
        (t.On(Event.WIN_BATTLE, other=level(4)), "attack R-5 U-4"),
        (t.On(Event.DELETE_IN_BATTLE), "attack R-5 U-4"),
        (t.On(Event.DELETE, cause=t.Cause(Means.BATTLE)), "attack R-5 U-4"),
        (t.On(Event.DELETE, cause=t.Cause(Means.ZERO_DP)), t.Apply(theirs(), (t.ChangeDP(-4000),), t.Duration.TURN)),
        (t.On(Event.LEAVE, zones=(Zone.HAND,)), "use O-9"),
        (t.On(Event.SUSPEND, cause=t.Cause(Means.EFFECT)), t.Suspend(yours())),
        (t.On(Event.UNSUSPEND), t.Unsuspend(theirs())),
        (t.On(Event.MOVE), t.MoveOut(query(Zone.BREEDING, OPPONENT))),
        (t.On(Event.HATCH), t.Hatch()),
        (t.On(Event.LINK, level(3)), "link L-3 R-3"),
        (t.On(Event.ADD_SOURCE, other=level(5)), t.Move(top(Zone.TRASH), Zone.SOURCES, host=yours(level(3)))),
        (t.On(Event.TRASH, other=level(4), zones=(Zone.SOURCES,)), t.Move(under(theirs()), Zone.TRASH)),
        (t.On(Event.TRASH, zones=(Zone.DECK,)), t.Move(top(Zone.DECK), Zone.TRASH)),
        (t.On(Event.ADD_TO_HAND, zones=(Zone.TRASH,)), t.Move(top(Zone.TRASH), Zone.HAND)),
        (t.On(Event.DRAW), t.Draw(2)),
        (t.On(Event.ADD_SECURITY, t.OwnedBy(OPPONENT)), t.Move(theirs(), Zone.SECURITY)),
        (t.On(Event.RETURN_TO_DECK), t.Move(top(Zone.TRASH), Zone.DECK)),
        (t.On(Event.PLACE_OPTION), t.Move(THIS_CARD, Zone.BATTLE)),
    ],
)
def test_an_event_triggers_once_and_other_moves_do_not(on, move):
    def position():
        return arena(
            tamer("T-2", t.Triggered((on,), MARK)),
            option("O-1", GAIN if isinstance(move, str) else move),
            memory=9,
            A_battle="T-2, R-3, R-5",
            A_hand="O-1, O-8, O-9, R-4, L-3, T-1",
            A_trash="R-5",
            A_eggs="E-2",
            B_battle="U-4/R-3 suspended",
            B_breeding="R-3",
        )

    assert marks(position().do(move if isinstance(move, str) else "use O-1")) == 1
    assert marks(position().do("play T-1")) == 0


@pytest.mark.parametrize("event", [Event.BLOCK, Event.TARGET_SWITCH])
def test_a_block_is_an_event(event):
    cards = (tamer("T-2", when(event, MARK)), digimon("Y-4", keyword(Keyword.BLOCKER)))
    assert marks(arena(*cards, A_battle="T-2, R-3", B_battle="Y-4").do("attack R-3", "block Y-4")) == 1
    assert marks(arena(*cards, A_battle="T-2, R-3", B_battle="Y-4").do("attack R-3", "skip")) == 0


def test_the_turn_player_orders_their_triggers_and_goes_first():
    cards = [tamer(f"T-{number}", when(Event.PLAY, GAIN)) for number in (2, 3, 4)]
    game = arena(*cards, A_battle="T-2, T-3", B_battle="T-4", A_hand="R-3").do("play R-3", "resolve T-3")
    assert game.logged("T-3:", "T-2:", "T-4:")


def test_a_waiting_trigger_is_lost_when_its_card_leaves_or_is_covered():
    for remove in (t.Move(THIS, Zone.HAND), t.Digivolve(THIS, query(Zone.HAND, YOU), t.Price(free=True))):
        abilities = (timed(Timing.WHEN_ATTACKING, remove), timed(Timing.WHEN_ATTACKING, MARK))
        assert marks(with_abilities(*abilities, A_hand="R-5").do("attack X-4", "resolve 1")) == 0


def test_deletion_triggers_wait_on_the_top_card_in_the_trash():
    cards = (
        digimon("X-4", timed(Timing.ON_DELETION, t.Move(THIS_CARD, Zone.HAND))),
        digimon("Y-3", timed(Timing.ON_DELETION, MARK, box=t.Box.INHERITED)),
    )
    for first, expected in (("X-4", 0), ("Y-3", 1)):
        assert marks(resolving(t.Delete(yours()), *cards, A_battle="X-4/Y-3").do(f"resolve {first}")) == expected


def test_abilities_work_from_the_hand_trash_and_breeding_area_only_if_they_say_so():
    for key, zone in (("A_hand", Zone.HAND), ("A_trash", Zone.TRASH), ("A_breeding", Zone.BREEDING)):
        assert marks(with_abilities(timed(Timing.END_OF_YOUR_TURN, MARK, zone=zone), **{key: "X-4"}).do("pass")) == 1
        assert marks(with_abilities(timed(Timing.END_OF_YOUR_TURN, MARK), **{key: "X-4"}).do("pass")) == 0
        assert marks(with_abilities(timed(Timing.END_OF_YOUR_TURN, MARK, zone=zone)).do("pass")) == 0


def test_end_of_turn_memory_can_swing_back_and_the_limit_holds():
    game = with_abilities(timed(Timing.END_OF_YOUR_TURN, t.GainMemory(3), limit=1)).do("pass")
    assert (game.player, game.memory) == ("A", 0) and game.do("pass").player == "B"


def test_a_turn_can_end_before_it_unsuspends():
    game = with_abilities(timed(Timing.START_OF_YOUR_TURN, t.GainMemory(-4)), B_battle="X-4 suspended").do("pass")
    assert (game.player, game.memory, game.suspended("X-4"), game.count("B", "hand")) == ("A", 1, True, 0)


def test_a_loop_that_nobody_can_stop_is_a_draw():
    spin = (when(Event.SUSPEND, t.Unsuspend(THIS), IS_THIS), when(Event.UNSUSPEND, t.Suspend(THIS), IS_THIS))
    outcome = with_abilities(*spin).do("attack X-4").report["outcome"]
    assert outcome["winner"] is None and "loop" in outcome["reason"]


def test_a_loop_that_a_player_could_stop_is_stopped():
    spin = (when(Event.SUSPEND, t.Unsuspend(THIS), IS_THIS), when(Event.UNSUSPEND, t.May(t.Suspend(THIS)), IS_THIS))
    game = with_abilities(*spin).do("attack X-4")
    while (first := game.state.legal_actions()[0]).kind == "yes":
        game.state.apply(first)
    assert game.idle and game.count("B", "security") == 4


MANUAL = t.Manual("Juggle three cards.", "unknown verb", (Timing.ON_PLAY,))


def test_a_manual_ability_stops_for_a_person_and_its_tools_count_as_its_effect():
    watcher = tamer("T-2", when(Event.DELETE, MARK, cause=t.Cause(Means.EFFECT, YOU, source=level(4))))
    game = arena(digimon("X-4", MANUAL), watcher, A_hand="X-4", A_battle="T-2", B_battle="R-3").do("play X-4")
    assert game.report["question"]["manual"] and game.report["question"]["detail"] == MANUAL.text
    assert game.do("tool delete R-3").moves == ["done"] and marks(game) == 0
    assert marks(game.do("done")) == 1 and "Manual" in game.state.table([0]).zone("battle", 0).pieces[1].badges


def test_a_manual_interrupt_can_prevent_its_event():
    shield = t.Manual("Duck.", "unknown verb", events=(t.On(Event.DELETE, IS_THIS),), would=True)
    game = with_abilities(shield, B_battle="X-4", A_hand="O-8").do("use O-8", "tool prevent X-4", "done")
    assert game.field("B") == ["X-4"]


def test_a_bot_skips_manual_abilities_and_the_log_says_so():
    rules, pool = rules_and_pool(digimon("X-4", MANUAL, t.Manual("Hum.", "unknown verb", (Timing.MAIN,))))
    deck = Deck(game="digimon", sections={"main": {"X-4": 30}})
    state = rules.start(Setup(deck=deck, opponent=deck, keep_log=True), pool)
    play_out(state, [RandomBot(1), RandomBot(2)])
    assert state.outcome and {line.text for line in state.log if line.kind == "manual"} == {
        "A manual effect of Mon X-4 was skipped."
    }


def test_a_tree_that_the_engine_cannot_run_is_manual():
    rules, pool = rules_and_pool(digimon("X-4", timed(Timing.ON_PLAY, seq(GAIN, t.Later(Timing.ON_PLAY, GAIN)))))
    assert not rules.is_automatic(pool["X-4"]) and rules.is_automatic(pool["O-8"])
    state = rules.read_scenario("A hand: X-4\ndo: play X-4", pool)
    assert state.table([0]).prompt.manual and rules.report_position(state)["memory"] == 0


def test_a_card_played_from_security_sees_itself_leave():
    watcher = digimon("X-4", when(Event.REMOVE_SECURITY, MARK))
    play = t.Play(query(Zone.SECURITY, YOU, level(4)), t.Price(free=True))
    game = resolving(play, watcher, A_security="X-4")
    assert (game.field("A"), game.zone("A", "security")) == (["X-4"], ["blank"])


def test_cards_under_a_stack_that_left_are_out_of_reach_unless_its_leaving_triggered_the_effect():
    places = (t.Place(Zone.HAND, YOU), t.Place(Zone.SOURCES, host=THIS))
    play = t.Play(t.Query(places, level(3), 1), t.Price(free=True))
    game = with_abilities(timed(Timing.MAIN, seq(t.Delete(THIS), play)), A_battle="X-4/R-3").do("activate X-4")
    assert game.field("A") == []
    game = with_abilities(timed(Timing.ON_DELETION, play), A_battle="X-4/R-3").do("tool delete X-4")
    assert game.field("A") == ["R-3"]


def test_a_trigger_sees_whether_a_card_was_face_down_before_it_moved():
    face_down = t.InStatus(t.Status.FACE_DOWN)
    checker = when(Event.CHECK, MARK, other=t.Except(face_down))
    assert [marks(with_abilities(checker, B_security=card).do("attack X-4")) for card in ("R-3*", "R-3")] == [1, 0]
    game = with_abilities(when(Event.TRASH, MARK, face_down), A_battle="X-4/R-4/R-3*")
    assert marks(game.do("tool send R-4 trash")) == 0 and marks(game.do("tool send R-3 trash")) == 1
