"""The table from node to words, and the words for the small vocabularies."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from deckwright.engine.text import joined
from deckwright.games.digimon.effects import tree as t

N = TypeVar("N", bound=t.Node)
WORDINGS: dict[type[t.Node], Callable[[Any], str]] = {}

THIS = "\N{OBJECT REPLACEMENT CHARACTER}"  # stands for "this Digimon" or "this Tamer" until the card is known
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
    t.Zone.REVEALED: "revealed cards",
    t.Zone.SOURCES: "digivolution cards",
    t.Zone.STACK: "stack",
    t.Zone.LINKS: "link cards",
    t.Zone.EGG_DECK: "egg deck",
}
STATS = {
    t.Stat.DP: "DP",
    t.Stat.LEVEL: "level",
    t.Stat.COST: "cost",
    t.Stat.PLAY_COST: "play cost",
    t.Stat.SOURCES: "digivolution cards",
    t.Stat.COLORS: "colours",
    t.Stat.LINKS: "link cards",
}
COUNTED_STATS = (t.Stat.SOURCES, t.Stat.COLORS, t.Stat.LINKS)
OPS = {
    t.Op.AT_MOST: "at most ",
    t.Op.AT_LEAST: "at least ",
    t.Op.EQUAL: "exactly ",
    t.Op.LESS: "less than ",
    t.Op.MORE: "more than ",
}
DURATIONS = {
    t.Duration.TURN: "this turn",
    t.Duration.OPPONENTS_TURN: "until the opponent's turn is over",
    t.Duration.YOUR_TURN: "until your turn is over",
    t.Duration.ATTACK: "for this attack",
    t.Duration.BATTLE: "for this battle",
    t.Duration.FOREVER: "from now on",
}
TIMINGS = {
    t.Timing.ON_PLAY: "when played",
    t.Timing.WHEN_DIGIVOLVING: "after digivolving",
    t.Timing.WHEN_ATTACKING: "when it attacks",
    t.Timing.END_OF_ATTACK: "as its attack ends",
    t.Timing.ON_DELETION: "when deleted",
    t.Timing.WHEN_LINKING: "when linked",
    t.Timing.WHEN_MOVING: "when it moves out of breeding",
    t.Timing.START_OF_YOUR_TURN: "as your turn begins",
    t.Timing.START_OF_OPPONENTS_TURN: "as the opponent's turn begins",
    t.Timing.START_OF_YOUR_MAIN_PHASE: "as your main phase begins",
    t.Timing.START_OF_OPPONENTS_MAIN_PHASE: "as the opponent's main phase begins",
    t.Timing.END_OF_YOUR_TURN: "as your turn ends",
    t.Timing.END_OF_OPPONENTS_TURN: "as the opponent's turn ends",
    t.Timing.END_OF_ALL_TURNS: "as the turn ends",
    t.Timing.SECURITY: "when checked",
    t.Timing.OPTION: "when used",
    t.Timing.MAIN: "in your main phase",
    t.Timing.COUNTER: "at counter timing",
}


def says(node_type: type[N], wording: Callable[[N], str]) -> None:
    WORDINGS[node_type] = wording


def say(value: t.Node | t.Player | int) -> str:
    if isinstance(value, t.Player):
        return WHO[value]
    if isinstance(value, int):
        return str(value)
    # The interpreter has a few targets and numbers of its own, for what it has stored.
    return WORDINGS[type(value)](value) if type(value) in WORDINGS else "that"


def say_all(nodes: Iterable[t.Node | int], word: str = "and") -> str:
    return joined(map(say, nodes), word)


def only(flag: object, words: str) -> str:
    return words if flag else ""


def an(words: str) -> str:
    if words.startswith("other "):
        return "an" + words
    return f"{'an' if words[:1].lower() in 'aeiou' else 'a'} {words}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun if count != 1 else noun.removesuffix('s')}"


def quoted_timings(timings: tuple[t.Timing, ...]) -> str:
    return joined((f"“{TIMINGS[timing]}”" for timing in timings), "or")


FOR_EACH: dict[type[t.Node], Callable[[Any, int], str]] = {}  # "for each Tamer", given the number and its step


def scaled(amount: t.Amount, phrase: Callable[[int], str]) -> str:
    """An amount within its phrase: "draw 1 card for each Tamer"."""
    if isinstance(amount, int):
        return phrase(amount)
    factor, value, per = (amount.factor, amount.value, amount.per) if isinstance(amount, t.Scaled) else (1, amount, 1)
    if isinstance(value, t.Number) and type(value) in FOR_EACH:
        return f"{phrase(factor)} {FOR_EACH[type(value)](value, per)}"
    return f"{phrase(factor)} for {'each point' if per == 1 else f'every {per}'} of ({say(value)})"
