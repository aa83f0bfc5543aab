"""What must hold in any position, and a random game that checks it at every step."""

import json

from deckwright.engine.play import NO_PIECE, Action
from deckwright.engine.rng import Rng
from deckwright.games.digimon.play import terms

MOST_ACTIONS = 3000


def check_position(state):
    placed, where, owners = [], state.where, state.owners
    for seat, player in enumerate(state.players):
        assert len(player.breeding) <= 1
        for zone, cards in enumerate(player.zones):
            placed += cards
            for card in cards:
                assert where[card] == zone and owners[card] == seat
        for stack in player.battle + player.breeding:
            assert state.stacks[stack.id] is stack and stack.top == stack.cards[-1]
            placed += stack.cards + stack.links
            for card in stack.cards:
                assert where[card] == terms.STACKED
            for card in stack.links:
                assert where[card] == terms.LINKED
    assert len(placed) == len(set(placed)) == len(where), "a card is in two places, or in none"
    assert -10 <= state.memory <= 10 and state.depth == 0
    actions = state.legal_actions()
    assert bool(actions) == (state.outcome is None) and len(set(actions)) == len(actions)
    if len(state.frames) == 1:
        assert not (state.reserved or state.pending or state.batches) or state.outcome or state.turn == 0
        assert not any(player.zones[terms.RESOLVING] for player in state.players)


def check_table(state):
    """Everything can be shown: each action has a label, and each piece that it names is on the table once."""
    table = state.table([state.to_act])
    tops = [piece for zone in table.zones for piece in zone.pieces]
    ids = [each.id for piece in tops for each in (piece, *piece.under, *piece.attached)]
    assert len(ids) == len(set(ids))
    for action in state.legal_actions():
        assert state.label(action).text
        assert {action.card, action.target} - {NO_PIECE} <= set(ids)


def saved_and_loaded(rules, state, pool):
    return rules.load(json.loads(json.dumps(state.to_data())), pool)


def eager_choice(state, rng):
    """At random, but slow to pass, so that games reach crowded positions."""
    actions = state.legal_actions()
    action = rng.choice(actions)
    return rng.choice(actions) if action.kind in (terms.PASS, terms.SKIP, terms.NO, terms.PLAY) else action


def random_tool(rules, state, rng):
    tool = rng.choice([each for each in rules.tools if each.kind != terms.CONCEDE])
    field = [card for card, zone in enumerate(state.where) if zone == terms.STACKED] or [0]
    card = rng.choice(field) if rng.chance(0.6) else rng.below(len(state.faces))
    return Action(
        tool.kind,
        card if tool.needs_card else NO_PIECE,
        rng.choice(field) if tool.needs_target else NO_PIECE if tool.needs_card else rng.below(2),
        (rng.below(5) - 1) * tool.value_step,
        rng.choice(tool.text_choices)[0] if tool.text_choices else "",
    )


def play_checked(rules, setup, pool, inspect=0.03, tools=0.0):
    """Play a random game, going on from clones and saves now and then, and see that a plain replay ends the same."""
    state, rng, taken = rules.start(setup, pool), Rng.seeded(setup.seed, 7), []
    while state.outcome is None:
        assert len(taken) < MOST_ACTIONS, "the game stalled"
        check_position(state)
        if rng.chance(inspect):
            check_table(state)
            check_position(state.resampled(state.to_act, rng))
            loaded = saved_and_loaded(rules, state, pool)
            assert list(loaded.legal_actions()) == list(state.legal_actions())
            state = loaded
        elif rng.chance(inspect):
            clone = state.clone()
            state.apply(rng.choice(state.legal_actions()))
            state = clone
        action = random_tool(rules, state, rng) if rng.chance(tools) else eager_choice(state, rng)
        if not state.why_not(action):
            state.apply(action)
            taken.append(action)
    check_position(state)
    replay = rules.start(setup, pool)
    for action in taken:
        replay.apply(action)
    assert replay.to_data() == state.to_data()
    return len(taken)
