"""Differences as dots with their intervals, either side of a line at zero."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from deckwright.services.lab.comparison import Difference
from deckwright.ui import theme

_ROW = 26
_ALIGN = Qt.AlignmentFlag


class DifferenceChart(QWidget):
    """Rows with the same unit share a scale."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.rows: Sequence[tuple[str, Difference]] = ()
        self._judged = False
        self.setAccessibleName(name)

    def set_differences(self, rows: Sequence[tuple[str, Difference]], *, judged: bool) -> None:
        """With `judged`, a clear gain is green and a clear loss red."""
        self.rows, self._judged = rows, judged
        self.setAccessibleDescription("; ".join(f"{title}: {difference}" for title, difference in rows))
        self.setFixedHeight(_ROW * len(rows))
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(400, _ROW)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.rows:
            return
        colors, metrics = theme.colors(), self.fontMetrics()
        left = min(max(metrics.horizontalAdvance(title) for title, _ in self.rows) + 16, self.width() * 0.56)
        right = self.width() - max(metrics.horizontalAdvance(str(each)) for _, each in self.rows) - 16
        zero, reach = (left + right) / 2, (right - left) / 2 - 4
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(colors.faint), 1, Qt.PenStyle.DashLine))
            painter.drawLine(QLineF(zero, 0, zero, self.height()))
            for place, (title, difference) in enumerate(self.rows):
                line, estimate = QRectF(0, place * _ROW, self.width(), _ROW), difference.estimate
                painter.setPen(QColor(colors.text))
                shown = metrics.elidedText(title, Qt.TextElideMode.ElideRight, int(left - 8))
                painter.drawText(line, _ALIGN.AlignVCenter, shown)
                painter.drawText(line, _ALIGN.AlignVCenter | _ALIGN.AlignRight, str(difference))
                alike = [each.estimate for _, each in self.rows if each.unit == difference.unit]
                scale, y = reach / max(max(-each.low, each.high) for each in alike), line.center().y()
                ink = QColor(self._ink(difference))
                painter.setPen(QPen(ink, 2.5, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
                painter.setBrush(ink)
                painter.drawLine(QLineF(zero + estimate.low * scale, y, zero + estimate.high * scale, y))
                painter.drawEllipse(QPointF(zero + estimate.value * scale, y), 3.2, 3.2)

    def _ink(self, difference: Difference) -> str:
        colors = theme.colors()
        if not (self._judged and difference.estimate.excludes_zero):
            return colors.muted
        return colors.good if difference.gain > 0 else colors.bad
