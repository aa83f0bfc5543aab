"""Small mirrored pixel figures, grown from a card's name, that stand in for its art."""

import zlib
from enum import Enum, auto
from functools import lru_cache

from PySide6.QtGui import QImage

from deckwright.engine.rng import Rng

SIDE = 16
BODY, OUTLINE, SHADE, EYE = 1, 2, 3, 4


class Shape(Enum):
    CREATURE = auto()
    EGG = auto()
    PERSON = auto()
    GLYPH = auto()


# The left half of each figure. "#" is body, "o" an eye and "s" body that may be shaded. "?" is body by chance,
# and a digit is body by chance once the figure has grown that far.
_HALVES = {
    Shape.CREATURE: (
        "........ ..3.2..3 ..321?1? ...1?### .4.?#### .43?#o## .32?#o## .321?### "
        ".21??### .21?#sss .32?#sss .4.?##ss ...1?##? ..21##.1 ..2?##.3 ........"
    ),
    Shape.EGG: (
        "........ ........ ......## .....#s# ....#sss ....#sss ...#ssss ...#ssss "
        "...#ssss ...#ssss ...#ssss ....#sss .....### ........ ........ ........"
    ),
    Shape.PERSON: (
        "........ ....???? ...?ssss ...?ssss ...?s### ....#o## ....#### .....### "
        ".......# ....##ss ...###ss ...#.#ss ...?.### .....##. ....?##. ........"
    ),
    Shape.GLYPH: (
        "........ .......# ..?...## ...?.?#s ....?#ss ...?#sss .??#ssso .?##ssoo "
        ".?##ssoo .??#ssso ...?#sss ....?#ss ...?.?#s ..?...## .......# ........"
    ),
}


@lru_cache(maxsize=2048)
def _cells(name: str, shape: Shape, stage: int) -> bytes:
    rng = Rng.seeded(zlib.crc32(name.encode(errors="replace")))
    cells = bytearray()
    for row in _HALVES[shape].split():
        half = [_cell(mark, stage, rng.below(100)) for mark in row]
        cells += bytes(half + half[::-1])
    for index in [index for index, cell in enumerate(cells) if cell]:
        for beside in (index - 1, index + 1, index - SIDE, index + SIDE):
            cells[beside] = cells[beside] or OUTLINE
    return bytes(cells)


def _cell(mark: str, stage: int, roll: int) -> int:
    if mark == "s":
        return SHADE if roll < 50 else BODY
    if mark == "?" or (mark.isdigit() and int(mark) <= stage):
        return BODY if roll < 58 else 0
    return {"#": BODY, "o": EYE}.get(mark, 0)


def sprite(name: str, shape: Shape, growth: float, body: int, shade: int, outline: int) -> QImage:
    """A 16-pixel image, in the given ARGB colours. `growth` runs from 0 for the smallest figure to 1."""
    image = QImage(_cells(name, shape, int(growth * 5)), SIDE, SIDE, SIDE, QImage.Format.Format_Indexed8).copy()
    image.setColorTable([0, body, outline, shade, outline])
    return image
