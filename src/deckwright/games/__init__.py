"""One folder for each game. Its `game` module defines `GAME`."""

import importlib
import pkgutil

from deckwright.engine.game import Game

DEFAULT_GAME = "digimon"


def load_games() -> list[Game]:
    """Every game in this package, the default one first."""
    folders = [module.name for module in pkgutil.iter_modules(__path__) if module.ispkg]
    folders.sort(key=lambda name: (name != DEFAULT_GAME, name))
    return [importlib.import_module(f"{__name__}.{name}.game").GAME for name in folders]
