"""Small drawing steps that the builder's painted views share."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QLinearGradient, QPainter

from deckwright.ui import theme

LEFT, CENTER, RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignRight
STATUS = {"legal": ("Legal", "good"), "illegal": ("Not legal", "bad"), "unchecked": ("Unchecked", "warn")}


def plate(painter: QPainter, rect: QRect | QRectF, fill: str | QColor | QBrush, radius: float = 4) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(fill) if isinstance(fill, str) else fill)
    painter.drawRoundedRect(rect, radius, radius)


def write(painter: QPainter, rect: QRect, text: str, ink: str | QColor, align: Qt.AlignmentFlag = LEFT) -> int:
    """One line, shortened to fit. Returns its width."""
    metrics = painter.fontMetrics()
    width = metrics.horizontalAdvance(text)
    if width > rect.width():
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, rect.width())
    painter.setPen(QColor(ink))
    painter.drawText(rect, align | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, text)
    return min(width, rect.width())


def badge(painter: QPainter, room: QRect, text: str, tone: str) -> int:
    """A pill at the right of `room`, in a tone of the theme: good, warn, bad or accent. Returns its width."""
    colors = theme.colors()
    painter.setFont(theme.font(11, bold=True))
    width = painter.fontMetrics().horizontalAdvance(text) + 16
    rect = QRect(room.right() - width + 1, room.center().y() - 9, width, 19)
    plate(painter, rect, getattr(colors, f"{tone}_soft"), 9)
    write(painter, rect, text, getattr(colors, tone), CENTER)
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
