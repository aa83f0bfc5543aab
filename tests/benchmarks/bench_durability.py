"""Kills a writing process at random moments. Any lost or half-applied edit fails an assertion."""

import argparse
import tempfile

from tests.storage.killing import kill_while_writing

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    kills = parser.parse_args().kills
    with tempfile.TemporaryDirectory() as home:
        edits = kill_while_writing(home, kills, seed=2)
    print(f"{kills} kills over {edits:,} confirmed edits: the library opened each time, none lost, none half applied")
