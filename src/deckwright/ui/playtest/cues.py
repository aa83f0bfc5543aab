"""What a mat asks to have acted out when something happens."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Strike:
    piece: int
    target: int | None  # None: the other player


@dataclass(frozen=True, slots=True)
class Spotlight:
    """A card held up in the middle of the table, with what it did."""

    title: str
    lines: tuple[str, ...]
    piece: int | None = None
    tone: str = "accent"  # a theme colour


Cue = Strike | Spotlight
