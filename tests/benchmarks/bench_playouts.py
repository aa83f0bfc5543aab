"""Seeded random games between real decks: none may raise an exception, stall or break an invariant.

After every action each card must be in exactly one place and the memory in range. Now and then the game goes on from a
clone or from a JSON save, and at the end a plain replay must reach the same state. It needs the real card data.
"""

import argparse
import sys
import time
import traceback

from deckwright.games.digimon.play.rules import DigimonPlay
from tests.games.digimon.play.playouts import play_seed, playable_real_decks
from tests.shared_data import real_pool


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--first-seed", type=int, default=0)
    arguments = parser.parse_args()
    rules, pool, decks = DigimonPlay(), real_pool(), playable_real_decks()
    lengths, failures = [], 0
    for seed in range(arguments.first_seed, arguments.first_seed + arguments.games):
        try:
            lengths.append(play_seed(rules, decks, pool, seed))
        except Exception:
            failures += 1
            print(f"Seed {seed} failed:\n{traceback.format_exc(limit=-4)}", flush=True)
        if (played := len(lengths) + failures) % 1000 == 0:
            print(f"{played:,} games, {failures} failed", flush=True)
    print(
        f"{arguments.games:,} games between {len(decks)} decks: {failures} failed. {sum(lengths):,} actions, "
        f"at most {max(lengths, default=0)} in a game. {time.process_time():.0f} s of CPU."
    )
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
