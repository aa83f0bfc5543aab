"""Seeded random games between decks, with every invariant checked on the way."""

from functools import cache

from deckwright.engine.play import Setup
from deckwright.engine.rng import Rng
from deckwright.games.digimon.play import hooks
from tests.games.digimon.play.invariants import eager_choice, play_checked
from tests.shared_data import real_decks, real_pool


@cache
def playable_real_decks():
    pool = real_pool()
    return [deck for deck in real_decks() if all(number in pool for number in deck.copies())]


def play_seed(rules, decks, pool, seed, inspect=0.005):
    """Gives the number of actions. Every other game has people in its seats, and one in ten uses manual tools too."""
    rng, people = Rng.seeded(seed), (0, 1) if seed % 2 else ()
    setup = Setup(deck=rng.choice(decks), opponent=rng.choice(decks), seed=seed, people=people, keep_log=seed % 4 == 1)
    return play_checked(rules, setup, pool, inspect, tools=0.15 if seed % 10 == 1 else 0.0)


def play_both_ways(rules, decks, pool, seed):
    """One game with the engine's short cuts, and its twin, which is told that every kind of ability is in play."""
    rng, every_hook = Rng.seeded(seed), sum(hooks.BY_NAME.values())
    setup = Setup(deck=rng.choice(decks), opponent=rng.choice(decks), seed=seed, keep_log=True)
    quick, general = rules.start(setup, pool), rules.start(setup, pool)
    while quick.outcome is None:
        general.hooks, general.outward, general.unstable, general.index = every_hook, every_hook, True, {}
        action = eager_choice(quick, rng)
        quick.apply(action)
        general.apply(action)
        assert list(general.legal_actions()) == list(quick.legal_actions())
    return quick.log, general.log
