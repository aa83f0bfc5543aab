"""Fit the weights in `games/digimon/bots/evaluation.py` to games that greedy plays against itself."""

import argparse
import math
from operator import mul

from deckwright.engine.card import CardPool
from deckwright.engine.play import Setup
from deckwright.engine.rng import Rng
from deckwright.games.digimon.bots import evaluation
from deckwright.games.digimon.game import GAME
from tests import shared_data

FIRST_SEED = 5_000_000  # far from the seeds on which the bots are measured
STRAY_CHANCE = 0.04  # random actions, so that the positions include those that a search tries


def positions(decks, pool, games):
    """The facts at the start of each main phase, and whether the turn player went on to win."""
    bot = GAME.play.bot("greedy", 0, {})
    for seed in range(FIRST_SEED, FIRST_SEED + games):
        rng = Rng.seeded(seed)
        deck = rng.choice(decks)  # for both seats, or the weights would learn which decks are weak
        state, seen = GAME.play.start(Setup(deck=deck, opponent=deck, seed=seed), pool), {}
        while state.outcome is None:
            actions = state.legal_actions()
            if actions[-1].kind == "pass" and state.turn not in seen:
                seen[state.turn] = (evaluation.facts_of(state), state.turn_seat)
            state.apply(rng.choice(actions) if rng.chance(STRAY_CHANCE) else bot.choose(state))
        yield from ((facts, state.outcome.winner == seat) for facts, seat in seen.values())


def solve(rows):
    """Gauss-Jordan elimination of an augmented, positive definite matrix."""
    for index in range(len(rows)):
        pivot = [value / rows[index][index] for value in rows[index]]
        rows = [[value - row[index] * step for value, step in zip(row, pivot, strict=True)] for row in rows]
        rows[index] = pivot
    return [row[-1] for row in rows]


def fit(samples, ridge=5.0):
    """Logistic regression by Newton's method."""
    columns = [list(map(float, column)) for column in zip(*(facts for facts, _ in samples), strict=True)]
    weights = [0.0] * len(columns)
    for _ in range(5):
        chances = [0.5 + 0.5 * math.tanh(sum(map(mul, weights, facts)) / 2) for facts, _ in samples]
        errors = [won - chance for (_, won), chance in zip(samples, chances, strict=True)]
        rows = []
        for index, column in enumerate(columns):
            scaled = [value * chance * (1 - chance) for value, chance in zip(column, chances, strict=True)]
            rows.append([sum(map(mul, scaled, other)) for other in columns])
            rows[index][index] += ridge
            rows[index].append(sum(map(mul, column, errors)) - ridge * weights[index])
        weights = [weight + step for weight, step in zip(weights, solve(rows), strict=True)]
    return weights


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3000, help="on starter decks, and half as many on real decks")
    games, pool = parser.parse_args().games, shared_data.real_pool()
    real = [deck for deck in shared_data.real_decks() if all(number in pool for number in deck.copies())]
    samples = [
        *positions(GAME.decks.examples(), CardPool(GAME.cards.bundled()), games),
        *positions(real, pool, games // 2),
    ]
    weights = [round(weight, 3) for weight in fit(samples)]
    turn, side = len(evaluation.TURN_WEIGHTS), (len(weights) - len(evaluation.TURN_WEIGHTS)) // 2
    print(f"# {len(samples):,} positions")
    print(f"TURN_WEIGHTS = {tuple(weights[:turn])}")
    print(f"MOVER_WEIGHTS = {tuple(weights[turn : turn + side])}")
    print(f"WAITER_WEIGHTS = {tuple(weights[turn + side :])}")


if __name__ == "__main__":
    main()
