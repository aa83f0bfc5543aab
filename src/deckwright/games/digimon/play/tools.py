"""The manual tools, which override the rules, and conceding."""

from deckwright.engine.play import Action
from deckwright.engine.table import Tool
from deckwright.games.digimon.play.model import Position
from deckwright.games.digimon.play.terms import CONCEDE

TOOLS: tuple[Tool, ...] = ()


def is_tool(action: Action) -> bool:
    return action.kind == CONCEDE


def title(action: Action) -> str:
    return "Concede"


def refusal(s: Position, action: Action) -> str:
    return "" if action.target in (-1, 0, 1) else "There is no such seat."


def use_tool(s: Position, action: Action) -> None:
    s.finish(1 - (s.to_act if action.target < 0 else action.target), "the other player conceded")
