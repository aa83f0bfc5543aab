"""The table from node to words, and the words for the small vocabularies."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from deckwright.games.digimon.effects import tree as t

N = TypeVar("N", bound=t.Node)
WORDINGS: dict[type[t.Node], Callable[[Any], str]] = {}

WHO = {t.Player.YOU: "you", t.Player.OPPONENT: "the opponent", t.Player.ANY: "each player"}
WHOSE = {t.Player.YOU: "your", t.Player.OPPONENT: "the opponent's", t.Player.ANY: "each player's"}
ENDS = {t.End.TOP: "top", t.End.BOTTOM: "bottom", t.End.EITHER: "top or bottom"}
ZONES = {
    t.Zone.BATTLE: "battle area",
    t.Zone.BREEDING: "breeding area",
    t.Zone.HAND: "hand",
    t.Zone.DECK: "deck",
    t.Zone.TRASH: "trash",
    t.Zone.SECURITY: "security",
    t.Zone.REVEALED: "cards shown",
    t.Zone.SOURCES: "cards beneath",
    t.Zone.STACK: "stack",
    t.Zone.LINKS: "links",
    t.Zone.EGG_DECK: "egg deck",
}
STATS = {
    t.Stat.DP: "DP",
    t.Stat.LEVEL: "level",
    t.Stat.COST: "cost",
    t.Stat.PLAY_COST: "play cost",
    t.Stat.SOURCES: "number of cards beneath",
    t.Stat.COLORS: "number of colours",
    t.Stat.LINKS: "number of links",
}
OPS = {t.Op.AT_MOST: "at most ", t.Op.AT_LEAST: "at least ", t.Op.EQUAL: "", t.Op.LESS: "below ", t.Op.MORE: "above "}
DURATIONS = {
    t.Duration.TURN: "while this turn lasts",
    t.Duration.OPPONENTS_TURN: "through the opponent's turn",
    t.Duration.YOUR_TURN: "through your turn",
    t.Duration.ATTACK: "while this attack lasts",
    t.Duration.BATTLE: "while this battle lasts",
    t.Duration.FOREVER: "from now on",
}
TIMINGS = {
    t.Timing.ON_PLAY: "on being played",
    t.Timing.WHEN_DIGIVOLVING: "on digivolving",
    t.Timing.WHEN_ATTACKING: "on attacking",
    t.Timing.END_OF_ATTACK: "as its attack ends",
    t.Timing.ON_DELETION: "on being deleted",
    t.Timing.WHEN_LINKING: "on being linked",
    t.Timing.WHEN_MOVING: "on leaving breeding",
    t.Timing.START_OF_YOUR_TURN: "as your turn begins",
    t.Timing.START_OF_OPPONENTS_TURN: "as the opponent's turn begins",
    t.Timing.START_OF_YOUR_MAIN_PHASE: "as your main phase begins",
    t.Timing.START_OF_OPPONENTS_MAIN_PHASE: "as the opponent's main phase begins",
    t.Timing.END_OF_YOUR_TURN: "as your turn ends",
    t.Timing.END_OF_OPPONENTS_TURN: "as the opponent's turn ends",
    t.Timing.END_OF_ALL_TURNS: "as the turn ends",
    t.Timing.SECURITY: "on being checked",
    t.Timing.OPTION: "on use",
    t.Timing.MAIN: "at will in your main phase",
    t.Timing.COUNTER: "as a counter",
}


def says(node_type: type[N], wording: Callable[[N], str]) -> None:
    WORDINGS[node_type] = wording


def say(value: t.Node | t.Player | int) -> str:
    if isinstance(value, t.Player):
        return WHO[value]
    return str(value) if isinstance(value, int) else WORDINGS[type(value)](value)


def joined(parts: Iterable[str], word: str = "and") -> str:
    *others, last = [part for part in parts if part] or [""]
    return f"{', '.join(others)} {word} {last}" if others else last


def say_all(nodes: Iterable[t.Node | int], word: str = "and") -> str:
    return joined(map(say, nodes), word)


def only(flag: object, words: str) -> str:
    return words if flag else ""


def signed(amount: t.Amount) -> str:
    if isinstance(amount, int):
        return f"{amount:+}"
    if isinstance(amount, t.Scaled):
        return only(amount.factor > 0, "+") + say(amount)
    return f"raised by {say(amount)}"


def cards(count: t.Amount) -> str:
    return "a card" if count == 1 else f"{count} cards" if isinstance(count, int) else f"cards ({say(count)})"
