"""Kills a process that is writing, again and again, and checks the library after each kill."""

import multiprocessing
import random
import time
from dataclasses import replace

from deckwright.engine.deck import Deck
from deckwright.games import load_games
from deckwright.services.workspace import Workspace

NAMES = ("First", "Second", "Third")


def _edits_seen(workspace):
    return [int(stored.deck.notes.split()[0]) for stored in workspace.decks.all() if stored.deck.name in NAMES]


def _write_forever(home, confirmations):
    """Each edit writes its number into three decks, in one step."""
    workspace = Workspace(load_games(), home)
    edit = _edits_seen(workspace)[0]
    decks = [workspace.decks.named(name) for name in NAMES]
    while True:
        edit += 1
        edited = [replace(each, deck=replace(each.deck, notes=f"{edit} " * 4000)) for each in decks]
        workspace.history.run("edit", *map(workspace.decks.put_command, edited))
        confirmations.send(edit)


def kill_while_writing(home, kills, seed):
    """Returns the number of edits that were confirmed."""
    rng, games = random.Random(seed), load_games()
    forks = "forkserver" in multiprocessing.get_all_start_methods()
    context = multiprocessing.get_context("forkserver" if forks else "spawn")
    if forks:
        context.set_forkserver_preload([__name__])
    with Workspace(games, home) as workspace:
        for name in NAMES:
            workspace.decks.create(Deck(game="digimon", name=name, notes="0"))
    for _ in range(kills):
        receiving, sending = context.Pipe(duplex=False)
        writer = context.Process(target=_write_forever, args=(home, sending))
        writer.start()
        sending.close()
        confirmed = receiving.recv()
        time.sleep(rng.uniform(0, 0.08))
        writer.kill()
        writer.join()
        try:
            while True:
                confirmed = receiving.recv()
        except (EOFError, OSError):
            receiving.close()
        with Workspace(games, home) as workspace:
            seen = _edits_seen(workspace)
        assert seen in ([confirmed] * 3, [confirmed + 1] * 3), (confirmed, seen)
    return confirmed
