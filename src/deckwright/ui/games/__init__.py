"""Each game's own look, found by its id: `<id>/skin.py` defines `SKIN`. A game without one gets the generic views."""

import importlib
import importlib.util
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from deckwright.engine.game import Game
from deckwright.ui.card_face import Face, generic_face


@dataclass(frozen=True, slots=True)
class ScreenEntry:
    id: str
    title: str
    icon: str
    location: str  # "module:Class", imported when the screen is first shown


@dataclass(frozen=True, slots=True)
class Skin:
    face: Callable[[Game, Any], Face] = generic_face
    mat: str = ""  # "module:name" of the playtest mat
    screens: tuple[ScreenEntry, ...] = ()  # besides those that every game has


def load(location: str) -> Any:
    module, name = location.split(":")
    return getattr(importlib.import_module(module), name)


@cache
def skin_of(game_id: str) -> Skin:
    package = f"{__name__}.{game_id}"
    if importlib.util.find_spec(package) and importlib.util.find_spec(f"{package}.skin"):
        skin: Skin = load(f"{package}.skin:SKIN")
        return skin
    return Skin()
