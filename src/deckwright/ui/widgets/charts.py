"""Bar charts drawn with QPainter. Every bar carries its label and its value, so colour is never the only signal."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from deckwright.ui import theme

_LINE = 15
_ROW = 20
_ALIGN = Qt.AlignmentFlag


@dataclass(frozen=True, slots=True)
class Bar:
    label: str
    value: float
    text: str = ""  # shown for the value; by default the number itself
    color: QColor | None = None
    interval: tuple[float, float] | None = None  # drawn as a whisker

    @property
    def shown(self) -> str:
        return self.text or f"{self.value:,.0f}"


class BarChart(QWidget):
    """Upright columns, or with `horizontal` one row for each bar, which suits long labels."""

    def __init__(self, title: str, *, horizontal: bool = False, show_title: bool = True) -> None:
        super().__init__()
        self.bars: Sequence[Bar] = ()
        self._title = title if show_title else ""
        self._horizontal = horizontal
        self._full: float | None = None
        self.setAccessibleName(title)

    def set_bars(self, bars: Sequence[Bar], *, full: float | None = None) -> None:
        """`full` is the value of a bar of full length; by default the largest."""
        if (list(bars), full) == (list(self.bars), self._full):
            return
        resized = self._horizontal and len(bars) != len(self.bars)
        self.bars, self._full = list(bars), full
        self.setAccessibleDescription(", ".join(f"{bar.label}: {bar.shown}" for bar in bars))
        if resized:
            self.updateGeometry()
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(120, self._top() + (_ROW * max(len(self.bars), 1) if self._horizontal else 56))

    def sizeHint(self) -> QSize:
        return QSize(260, self.minimumSizeHint().height() + (0 if self._horizontal else 60))

    def _top(self) -> int:
        return _ROW if self._title else 0

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(theme.font(11, bold=True))
            _text(painter, QRectF(0, 0, self.width(), _LINE), self._title, _ALIGN.AlignLeft, muted=True)
            painter.setFont(theme.font(11))
            area = QRectF(self.rect()).adjusted(0, self._top(), 0, 0)
            if not self.bars:
                _text(painter, area, "Nothing to show yet", _ALIGN.AlignHCenter, muted=True)
                return
            full = self._full or max(max(bar.value, *(bar.interval or (0,))) for bar in self.bars) or 1
            (self._paint_rows if self._horizontal else self._paint_columns)(painter, area, full)

    def _paint_columns(self, painter: QPainter, area: QRectF, full: float) -> None:
        slot = area.width() / len(self.bars)
        base, reach = area.bottom() - _LINE, area.height() - 2 * _LINE
        for index, bar in enumerate(self.bars):
            left = area.left() + index * slot
            middle, width, top = left + slot / 2, min(slot * 0.72, 44), base - max(reach * bar.value / full, 1)
            _bar(painter, QRectF(middle - width / 2, top, width, base - top), bar.color)
            if bar.interval:
                low, top = (base - reach * end / full for end in bar.interval)
                _whisker(painter, QLineF(middle, low, middle, top))
            _text(painter, QRectF(left - 4, top - _LINE, slot + 8, _LINE), bar.shown, _ALIGN.AlignHCenter)
            _text(painter, QRectF(left, base + 1, slot, _LINE), bar.label, _ALIGN.AlignHCenter, muted=True)

    def _paint_rows(self, painter: QPainter, area: QRectF, full: float) -> None:
        width_of = painter.fontMetrics().horizontalAdvance
        labels = min(max(width_of(bar.label) for bar in self.bars) + 10, area.width() * 0.5)
        values = max(width_of(bar.shown) for bar in self.bars) + 10
        reach = max(area.width() - labels - values, 1)
        for index, bar in enumerate(self.bars):
            top = area.top() + index * _ROW
            _text(painter, QRectF(0, top, labels - 6, _ROW), bar.label, _ALIGN.AlignLeft)
            _bar(painter, QRectF(labels, top + 5, reach, _ROW - 10), QColor(theme.colors().raised))
            _bar(painter, QRectF(labels, top + 5, reach * min(bar.value / full, 1), _ROW - 10), bar.color)
            if bar.interval:
                low, high = (labels + reach * end / full for end in bar.interval)
                _whisker(painter, QLineF(low, top + _ROW / 2, high, top + _ROW / 2))
            _text(painter, QRectF(labels + reach, top, values, _ROW), bar.shown, _ALIGN.AlignRight)


def _bar(painter: QPainter, rect: QRectF, color: QColor | None) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.colors().series[0]) if color is None else color)
    painter.drawRoundedRect(rect, 3, 3)


def _whisker(painter: QPainter, line: QLineF) -> None:
    painter.setPen(QPen(QColor(theme.colors().text), 1.4))
    painter.drawLine(line)


def _text(painter: QPainter, rect: QRectF, text: str, align: Qt.AlignmentFlag, *, muted: bool = False) -> None:
    painter.setPen(QColor(theme.colors().muted if muted else theme.colors().text))
    if len(text) > 2:  # most are counts, which an ellipsis would not shorten
        text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, round(rect.width()))
    painter.drawText(rect, align | _ALIGN.AlignVCenter, text)
