"""Exercise every automatic ability of every real card in generated positions, and list those that never fired.

An effect has fired when it changed something, a persistent one when it applied to something, and a requirement line
when it was met. An exception, a stall or a broken invariant prints its scenario. It needs the real card data.
"""

import argparse
import sys
import time
import traceback

from deckwright.games.digimon.play.rules import DigimonPlay
from tests.games.digimon.play.exercising import Exerciser, abilities_of, requirements_of
from tests.shared_data import real_pool


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("numbers", nargs="*", help="card numbers; by default, the whole list")
    parser.add_argument("--tries", type=int, default=300, help="positions for an ability, at most")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    rules, pool = DigimonPlay(), real_pool()
    exerciser, cards = Exerciser(rules, pool), [pool[number] for number in arguments.numbers] or list(pool)
    total = silent = failures = 0
    for card in cards:
        face = rules.face(card)
        total += len(abilities_of(face)) + len(requirements_of(face))
        try:
            missing = exerciser.never_fired(card, arguments.tries, arguments.seed)
        except Exception:
            failures += 1
            print(f"{card.number} failed:\n{traceback.format_exc(limit=-4)}", flush=True)
            continue
        silent += len(missing)
        for text in missing:
            print(f"Never fired: {card.number} {text}", flush=True)
    print(
        f"{len(cards):,} cards, {total:,} abilities: {silent} never fired, and {failures} cards failed. "
        f"{exerciser.positions:,} positions, {exerciser.actions:,} actions, {time.process_time():.0f} s of CPU."
    )
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
