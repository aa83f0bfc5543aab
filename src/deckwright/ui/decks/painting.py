"""Small drawing steps that the builder's painted views share."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QFontMetrics, QLinearGradient, QPainter, QStaticText

from deckwright.ui import theme

LEFT, CENTER, RIGHT = 0.0, 0.5, 1.0  # the share of the spare width that goes before the text
STATUS = {"legal": ("Legal", "good"), "illegal": ("Not legal", "bad"), "unchecked": ("Unchecked", "warn")}


_NO_PEN = Qt.PenStyle.NoPen


class Type(NamedTuple):
    pixels: float
    bold: bool = False


@cache
def _font(style: Type) -> tuple[QFont, QFontMetrics]:
    font = theme.font(style.pixels, bold=style.bold)
    return font, QFontMetrics(font)


@lru_cache(maxsize=2048)
def _laid_out(text: str, style: Type, room: int) -> tuple[QStaticText, int, int]:
    """Laying text out is most of the cost of painting a deck, and an edit changes little of it."""
    font, metrics = _font(style)
    if metrics.horizontalAdvance(text) > room:
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)
    line = QStaticText(" ".join(text.split()))
    line.setTextFormat(Qt.TextFormat.PlainText)
    line.prepare(font=font)
    return line, metrics.horizontalAdvance(text), metrics.height()


def width_of(text: str, style: Type) -> int:
    return _font(style)[1].horizontalAdvance(text)


def plate(painter: QPainter, rect: QRect | QRectF, fill: str | QColor | QBrush, radius: float = 4) -> None:
    painter.setPen(_NO_PEN)
    painter.setBrush(QColor(fill) if isinstance(fill, str) else fill)
    painter.drawRoundedRect(rect, radius, radius)


def write(painter: QPainter, rect: QRect, text: str, style: Type, ink: str | QColor, align: float = LEFT) -> int:
    """One line, shortened to fit. Returns its width."""
    left, top, room, tall = rect.x(), rect.y(), rect.width(), rect.height()
    line, width, height = _laid_out(text, style, room)
    painter.setFont(_font(style)[0])
    painter.setPen(QColor(ink))
    painter.drawStaticText(left + round((room - width) * align), top + (tall - height + 1) // 2, line)
    return width


def badge(painter: QPainter, room: QRect, text: str, tone: str) -> int:
    """A pill at the right of `room`, in a tone of the theme: good, warn, bad or accent. Returns its width."""
    colors, style = theme.colors(), Type(11, bold=True)
    width = width_of(text, style) + 16
    rect = QRect(room.right() - width + 1, room.center().y() - 9, width, 19)
    plate(painter, rect, getattr(colors, f"{tone}_soft"), 9)
    write(painter, rect, text, style, getattr(colors, tone), CENTER)
    return width


def card_colors(rect: QRect, colors: Sequence[QColor]) -> QBrush:
    """A band for each of a card's colours, from left to right."""
    if len(colors) == 1:
        return QBrush(colors[0])
    bands = QLinearGradient(rect.left(), 0, rect.left() + rect.width(), 0)
    for index, color in enumerate(colors):
        bands.setColorAt((index + 0.02) / len(colors), color)
        bands.setColorAt((index + 0.98) / len(colors), color)
    return QBrush(bands)
