"""A chart of chances by turn: one line for each thing awaited, with its confidence band."""

from collections.abc import Mapping, Sequence
from math import ceil

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip, QWidget

from deckwright.services.lab.intervals import Estimate
from deckwright.ui import theme
from deckwright.ui.widgets.basics import tooltip

_ALIGN = Qt.AlignmentFlag
_LINE = 15
_AXIS = 38


class CurveChart(QWidget):
    """Each line is named at its end, so colour is never the only signal. Hovering gives a turn's figures."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.curves: Mapping[str, Sequence[Estimate]] = {}
        self.setAccessibleName(name)

    def set_curves(self, curves: Mapping[str, Sequence[Estimate]]) -> None:
        """Each curve has a share for turns 1 on."""
        self.curves = curves
        described = (f"{title}: {', '.join(f'{p.value:.0%}' for p in points)}" for title, points in curves.items())
        self.setAccessibleDescription("; ".join(described))
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(240, 170)

    def event(self, event: QEvent) -> bool:
        if not (isinstance(event, QHelpEvent) and self.curves):
            return super().event(event)
        turn = min(range(self._turns), key=lambda each: abs(self._point(each, 0).x() - event.pos().x()))
        lines = [f"{title}: {points[turn].as_percentage()}" for title, points in self.curves.items()]
        QToolTip.showText(event.globalPos(), tooltip("\n".join([f"By turn {turn + 1}", *lines])), self)
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(theme.font(11))
            if not self.curves:
                painter.setPen(QColor(theme.colors().muted))
                painter.drawText(self.rect(), _ALIGN.AlignCenter, "Nothing to show yet")
                return
            self._paint_axes(painter)
            series = theme.colors().series
            inks = {title: QColor(series[place % len(series)]) for place, title in enumerate(self.curves)}
            for title, points in self.curves.items():
                self._paint_curve(painter, points, inks[title])
            self._paint_names(painter, inks)

    @property
    def _turns(self) -> int:
        return max(map(len, self.curves.values()))

    @property
    def _plot(self) -> QRectF:
        names = min(max(map(self.fontMetrics().horizontalAdvance, self.curves)) + 12, self.width() * 0.3)
        return QRectF(_AXIS, _LINE / 2, self.width() - _AXIS - names, self.height() - 1.5 * _LINE - 4)

    def _point(self, turn: int, share: float) -> QPointF:
        plot = self._plot
        return QPointF(
            plot.left() + plot.width() * turn / max(self._turns - 1, 1), plot.bottom() - plot.height() * share
        )

    def _paint_axes(self, painter: QPainter) -> None:
        colors, plot = theme.colors(), self._plot
        for share in (0, 0.25, 0.5, 0.75, 1):
            y = round(self._point(0, share).y()) + 0.5
            painter.setPen(QColor(colors.border))
            painter.drawLine(QLineF(plot.left(), y, plot.right(), y))
            painter.setPen(QColor(colors.muted))
            place = QRectF(0, y - _LINE / 2, _AXIS - 7, _LINE)
            painter.drawText(place, _ALIGN.AlignRight | _ALIGN.AlignVCenter, f"{share:.0%}")
        for turn in range(0, self._turns, ceil(self._turns * 22 / max(plot.width(), 22))):
            place = QRectF(self._point(turn, 0).x() - 15, plot.bottom() + 4, 30, _LINE)
            painter.drawText(place, _ALIGN.AlignCenter, str(turn + 1))

    def _paint_curve(self, painter: QPainter, points: Sequence[Estimate], ink: QColor) -> None:
        band = QColor(ink)
        band.setAlphaF(0.18)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(band)
        upper = [self._point(turn, point.high) for turn, point in enumerate(points)]
        lower = [self._point(turn, point.low) for turn, point in enumerate(points)]
        painter.drawPolygon([*upper, *reversed(lower)])
        line = [self._point(turn, point.value) for turn, point in enumerate(points)]
        painter.setPen(QPen(ink, 2))
        painter.drawPolyline(line)
        painter.setBrush(ink)
        for dot in line:
            painter.drawEllipse(dot, 1.6, 1.6)

    def _paint_names(self, painter: QPainter, inks: Mapping[str, QColor]) -> None:
        """Each at its line's height, or pushed down below the one before."""
        painter.setFont(theme.font(11, bold=True))
        left, y = self._plot.right() + 8, -_LINE / 2
        ordered = sorted(self.curves, key=lambda title: -self.curves[title][-1].value)
        for place, title in enumerate(ordered):
            lowest = self.height() - _LINE * (len(ordered) - place)
            y = min(max(y + _LINE - 2, self._point(0, self.curves[title][-1].value).y()), lowest)
            shown = painter.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, int(self.width() - left))
            painter.setPen(inks[title])
            painter.drawText(QRectF(left, y - _LINE / 2, self.width() - left, _LINE), _ALIGN.AlignVCenter, shown)
