"""A state is plain data: it is cloned, saved and replayed at any choice, and refuses what is illegal."""

import json
from functools import cache

import pytest

from deckwright.engine.card import CardPool
from deckwright.engine.errors import IllegalActionError, InputError
from deckwright.engine.play import Action
from deckwright.engine.rng import Rng
from deckwright.games import load_games
from deckwright.games.digimon.effects import tree as t
from deckwright.games.digimon.effects.tree import Keyword, Timing
from deckwright.games.digimon.play import terms
from deckwright.games.digimon.play.scenario import make_move
from tests.games.digimon.play.arena import REAL_RULES
from tests.games.digimon.play.invariants import check_position, check_table, saved_and_loaded
from tests.games.digimon.play.made_up import GAIN, digimon, keyword, rules_and_pool, seq, theirs, timed
from tests.games.digimon.play.playouts import play_both_ways, play_seed, playable_real_decks
from tests.shared_data import real_pool

SWEEP = timed(Timing.WHEN_ATTACKING, seq(t.Delete(theirs(count=2)), GAIN))
DODGER = digimon("Y-4", keyword(Keyword.EVADE))
POSITION = "A battle: X-4\nA hand: R-3, R-5, O-8\nB battle: Y-4, R-3, R-4\nB security: O-9, ..."
# These stop between two picks, and then at a "would" effect inside an effect inside an attack.
MOVES = ["attack X-4", "pick Y-4", "pick R-4", "yes"]
JUNK = [None, -1, 0, 1, 7, 10**30, 1.5, True, "", "x", [], [[]], [10_000], {}, {"a": 1}]


def after(moves, sweep=SWEEP):
    rules, pool = rules_and_pool(digimon("X-4", sweep), DODGER)
    return rules, pool, rules.read_scenario("\n".join([POSITION, *[f"do: {move}" for move in moves]]), pool)


@cache
def starters():
    game = next(game for game in load_games() if game.id == "digimon")
    return game.decks.examples(), CardPool(game.cards.bundled())


@pytest.mark.parametrize("made", range(len(MOVES)))
def test_a_clone_and_a_save_go_on_from_any_choice_as_the_replay_does(made):
    rules, pool, state = after(MOVES[:made])
    before = state.to_data()
    for copy in (state.clone(), saved_and_loaded(rules, state, pool)):
        assert rules.report_position(copy) == rules.report_position(state)
        for move in MOVES[made:]:
            make_move(copy, move)
        assert copy.to_data() == after(MOVES)[2].to_data()
        assert [stack["number"] for stack in rules.report_position(copy)["seats"]["B"]["battle"]] == ["Y-4", "R-3"]
    assert state.to_data() == before


def test_an_effect_that_is_now_read_differently_is_put_to_the_player():
    rules, pool, _ = after([], sweep=timed(Timing.WHEN_ATTACKING, GAIN))
    state = saved_and_loaded(rules, after(MOVES[:2])[2], pool)
    assert state.table([0]).prompt.manual and "elete" in state.table([0]).prompt.detail
    make_move(state, "done")
    assert rules.report_position(state)["choices"][-1]["move"] == "pass"


@pytest.mark.parametrize("made", range(len(MOVES) + 1))
def test_an_illegal_action_has_a_reason_and_changes_nothing(made):
    rules, _, state = after(MOVES[:made])
    kinds = [value for name, value in vars(terms).items() if isinstance(value, str) and value == name.lower()]
    before, rng, refused = state.to_data(), Rng.seeded(made), 0
    pieces = [-7, -1, 999, 10_000, *[card for card, zone in enumerate(state.where) if zone != terms.DECK]]
    for _ in range(1500):
        kind = rng.choice([*kinds, *[tool.kind for tool in rules.tools], "", "fly"])
        action = Action(
            kind, rng.choice(pieces), rng.choice(pieces), rng.choice([0, 0, -1, 10**9]), rng.choice(["", "?"])
        )
        if reason := state.why_not(action):
            refused += 1
            with pytest.raises(IllegalActionError) as raised:
                state.apply(action)
            assert str(raised.value) == reason and reason[-1] in ".?"
        else:
            (clone := state.clone()).apply(action)
            check_position(clone)
    assert refused > 1000 and state.to_data() == before


def damage(data, rng):
    """Replace or drop one value, at any depth."""
    while True:
        key = rng.choice(list(data) if isinstance(data, dict) else range(len(data)))
        if not (isinstance(data[key], dict | list) and data[key] and rng.chance(0.85)):
            break
        data = data[key]
    if rng.chance(0.25):
        del data[key]
    else:
        data[key] = rng.choice(JUNK)


def test_a_damaged_save_opens_as_the_same_position_or_is_refused():
    rules, pool, state = after(MOVES[:3])
    text, rng, refused = json.dumps(state.to_data()), Rng.seeded(1), 0
    for _ in range(1000):
        damage(data := json.loads(text), rng)
        try:
            loaded = rules.load(data, pool)
        except InputError as error:
            refused += 1
            assert "damaged" in str(error) or "newer version" in str(error)
        else:
            check_table(loaded)
            assert loaded.to_data() | {"log": None} == state.to_data() | {"log": None}
    assert refused > 800


@pytest.mark.parametrize("data", JUNK, ids=str)
def test_what_is_no_save_at_all_is_refused(data):
    rules, pool = rules_and_pool()
    with pytest.raises(InputError, match="damaged"):
        rules.load(data, pool)


def test_a_save_names_a_newer_version_or_a_missing_card():
    rules, pool, state = after([])
    with pytest.raises(InputError, match="newer version"):
        rules.load(state.to_data() | {"version": 99}, pool)
    with pytest.raises(InputError, match="needs the card Y-4"):
        rules.load(state.to_data(), CardPool(card for card in pool if card.number != "Y-4"))


@pytest.mark.parametrize("seed", range(12))
def test_a_random_game_between_starter_decks_keeps_every_invariant(seed):
    assert play_seed(REAL_RULES, *starters(), seed, inspect=0.05) > 10


@pytest.mark.parametrize("seed", range(12))
def test_a_random_game_between_real_decks_keeps_every_invariant(seed):
    """The first games of `bench_playouts`."""
    assert play_seed(REAL_RULES, playable_real_decks(), real_pool(), seed) > 10


@pytest.mark.parametrize("real", [False, True])
def test_the_short_cuts_play_as_the_general_rules_do(real):
    decks, pool = (playable_real_decks(), real_pool()) if real else starters()
    for seed in range(8):
        quick, general = play_both_ways(REAL_RULES, decks, pool, seed)
        assert quick == general
