"""A deck on paper or as a picture. It needs neither Qt nor a display. Import `documents` when it is needed."""

from dataclasses import dataclass
from enum import StrEnum

PROXIES_PER_PAGE = 9
MOST_TILES = 200  # in a deck picture
TILE_WIDTH = 220  # pixels


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"

    @property
    def millimetres(self) -> tuple[float, float]:
        return (210, 297) if self is Paper.A4 else (215.9, 279.4)


@dataclass(frozen=True, slots=True)
class Entrant:
    """The top of a registration sheet. What is empty is left for a pen."""

    player: str = ""
    player_id: str = ""
    event: str = ""
    date: str = ""
