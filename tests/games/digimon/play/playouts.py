"""Seeded random games between decks, with every invariant checked on the way."""

from functools import cache

from deckwright.engine.play import Setup
from deckwright.engine.rng import Rng
from tests.games.digimon.play.invariants import play_checked
from tests.shared_data import real_decks, real_pool


@cache
def playable_real_decks():
    pool = real_pool()
    return [deck for deck in real_decks() if all(number in pool for number in deck.copies())]


def play_seed(rules, decks, pool, seed, inspect=0.01):
    """Gives the number of actions. Every other game has people in its seats, and one in ten uses manual tools too."""
    rng, people = Rng.seeded(seed), (0, 1) if seed % 2 else ()
    setup = Setup(deck=rng.choice(decks), opponent=rng.choice(decks), seed=seed, people=people, keep_log=bool(people))
    return play_checked(rules, setup, pool, inspect, tools=0.15 if seed % 10 == 1 else 0.0)
