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


# The left half of each figure, row by row. "#" is body, "h" shaded body, "s" either, and "o" an eye.
# "?" is body by chance, and a digit is body by chance once the figure has grown that far.
_HALVES = {
    Shape.CREATURE: (
        "........ ...3.... ...21..3 ...11?#? ....#### .4..#o## .43.#o## .332.### "
        "..2?#### ..21##ss ..3.#sss ....##ss ....#### ...1##.. ..21##.. ........",
        "........ .......3 .4..2..2 .33.1.?# .332.### .332#o## ..22#o## ..21#### "
        "...11?## ....##ss ...?#sss ...?##ss .....### ....?##1 ...2##.. ........",
        "........ ........ ..3...3. ..22..2. ...1??1? ...##### ...##o## .4.##o## "
        ".32##### .321#sss .3.1##ss ...?#### ...##?## ..1##..? ..2#?... ........",
        "........ ......33 ....2.12 ....1?## ...?#### ...?#oo# ....#### ..3..?## "
        ".432?### .32.1#ss .22..#ss .?2..### .....##? ....?##. ...1?##. ........",
    ),
    Shape.EGG: (
        "........ ........ ......## .....#s# ....#s#s ....##s# ...#s#s# ...##s#s "
        "...#s#s# ...##s#s ...#s#s# ....##s# .....### ........ ........ ........",
    ),
    Shape.PERSON: (
        "........ ....???? ...?hhhh ...?hhhh ...?hs#s ....#o## ....#### .....### "
        ".......# ....##ss ...###ss ...#.#ss ...?.### .....##. ....?##. ........",
    ),
    Shape.GLYPH: (
        "........ .......? ......## ...??#?s ...?##ss ....#sss ..?#ss#h .?#ss#hh "
        ".?#ss#hh ..?#ss#h ....#sss ...?##ss ...??#?s ......## .......? ........",
    ),
}


@lru_cache(maxsize=2048)
def _cells(name: str, shape: Shape, stage: int) -> bytes:
    rng = Rng.seeded(zlib.crc32(name.encode(errors="replace")))
    drawn: list[int] = []
    for row in rng.choice(_HALVES[shape]).split():
        half = [_cell(mark, stage, rng.below(100)) for mark in row]
        drawn += half + half[::-1]
    # Spreading from the middle outlines the figure and leaves out specks that do not touch it.
    cells = bytearray(len(drawn))
    frontier = [SIDE * SIDE // 2 + SIDE // 2]
    while frontier:
        index = frontier.pop()
        if not cells[index]:
            cells[index] = drawn[index] or OUTLINE
            if drawn[index]:
                frontier += (index - 1, index + 1, index - SIDE, index + SIDE)
    return bytes(cells)


def _cell(mark: str, stage: int, roll: int) -> int:
    if mark == "s":
        return SHADE if roll < 50 else BODY
    if mark == "?" or (mark.isdigit() and int(mark) <= stage):
        return BODY if roll < (78 if mark.isdigit() else 55) else 0
    return {"#": BODY, "h": SHADE, "o": EYE}.get(mark, 0)


def sprite(name: str, shape: Shape, growth: float, body: int, shade: int, outline: int) -> QImage:
    """A 16-pixel image, in the given ARGB colours. `growth` runs from 0 for the smallest figure to 1."""
    image = QImage(_cells(name, shape, int(growth * 5)), SIDE, SIDE, SIDE, QImage.Format.Format_Indexed8).copy()
    image.setColorTable([0, body, outline, shade, outline])
    return image
