"""Compiles downloaded cards ahead of need, in another process, so that the window never waits for it."""

import multiprocessing
import os
from pathlib import Path
from threading import Event
from typing import Any

from deckwright.engine.bundled import fingerprint
from deckwright.engine.card_rules import CardRules
from deckwright.engine.play import PlayRules
from deckwright.services.catalogue import merged_cards
from deckwright.services.files import write_file
from deckwright.services.workspace import Workspace
from deckwright.storage.catalogue import CatalogueFile


def prepare_cards(workspace: Workspace, cancelled: Event) -> None:
    for game in workspace.games.values():
        sources = workspace.catalogue.sources(game)
        folder = workspace.home.cache / game.id
        marker, stamp = folder / "prepared", repr((fingerprint(game.id), sorted(map(repr, sources.values())))).encode()
        if not sources or (marker.exists() and marker.read_bytes() == stamp):
            continue
        arguments = (game.id, type(game.cards), type(game.play), workspace.home.catalogue, folder)
        process = multiprocessing.get_context("spawn").Process(target=_prepare, args=arguments, daemon=True)
        process.start()
        while process.is_alive():
            if cancelled.wait(0.1):
                process.kill()
        if process.exitcode == 0:
            folder.mkdir(parents=True, exist_ok=True)
            write_file(marker, stamp)
            game.play.use_cache(folder)  # again, to take up the new results


def _prepare(
    game_id: str, cards: type[CardRules[Any]], play: type[PlayRules[Any]], catalogue: Path, folder: Path
) -> None:
    """The rules arrive as classes, which travel between processes by name."""
    if hasattr(os, "nice"):
        os.nice(10)
    rules = play()
    rules.use_cache(folder)
    rules.prepare(merged_cards(CatalogueFile(catalogue), game_id, cards()))
