"""Digimon's computer players."""

from collections.abc import Mapping

from deckwright.engine.errors import InputError
from deckwright.engine.play import GOLDFISH, Bot, RandomBot
from deckwright.games.digimon.bots.goldfish import GoldfishBot
from deckwright.games.digimon.bots.greedy import GreedyBot


def make_bot(name: str, seed: int, options: Mapping[str, int | str]) -> Bot:
    if name == GOLDFISH:
        return GoldfishBot()
    if name == "random":
        return RandomBot(seed)
    if name == "greedy":
        return GreedyBot(int(options.get("max_memory", 3)))
    raise InputError(f"There is no bot called {name!r}.")
