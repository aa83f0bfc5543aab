"""Nodes that stand in a tree only until the whole ability is read. None may remain in a compiled one."""

from collections.abc import Callable
from dataclasses import dataclass

from deckwright.games.digimon.effects import tree as t


class Unclear(Exception):
    """The words parse, but what they refer to is not certain."""


@dataclass(frozen=True, slots=True)
class Pronoun(t.Target):
    """ "It" or, with a `noun` ("digimon", "tamer" or "card"), "that Digimon"."""

    noun: str = ""
    permanent: bool = False  # it must be something that can have cards under it


@dataclass(frozen=True, slots=True)
class Outcome(t.Target):
    """What this effect has `verb`: "the Digimon played by this effect"."""

    verb: str


@dataclass(frozen=True, slots=True)
class Happened(t.Condition):
    """ "If you do" or, with a verb, "if this effect deleted"."""

    verb: str = ""


@dataclass(frozen=True, slots=True)
class OneOf(t.Target):
    """ "This or that": the action that has it becomes a choice of modes."""

    options: tuple[t.Target, ...]


@dataclass(frozen=True, slots=True)
class Peers(t.Target):
    """What "the lowest" compares with: the rest of its own phrase."""


@dataclass(frozen=True, slots=True)
class Such(t.Filter):
    """ "Such cards": the description last used."""


@dataclass(frozen=True, slots=True)
class Lasting(t.Effect):
    """An `Apply` that awaits its duration, or else is a `Static`."""

    target: t.Target | t.Player
    modifiers: tuple[t.Modifier, ...]


@dataclass(frozen=True, slots=True)
class Rider(t.Effect):
    """A sentence that amends an earlier one. `amend` gives the changed effect, or None if it does not fit."""

    amend: Callable[[t.Effect], t.Effect | None]


IT = Pronoun()
