"""The row of filter chips. It wraps, group by group, when its column is narrow."""

from collections.abc import Sequence
from itertools import groupby

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from deckwright.engine.search_schema import Chip
from deckwright.ui import theme
from deckwright.ui.widgets.basics import tooltip

_HEIGHT = 22
_GROUP_GAP = 7
_LINE_GAP = 3


class ChipButton(QAbstractButton):
    def __init__(self, chip: Chip, text: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.chip = chip
        self._shown = text
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setAccessibleName(f"{chip.group}: {chip.title}")
        self.setToolTip(tooltip(f"{chip.group}: {chip.title}\n{chip.term}"))
        width = QFontMetrics(theme.font(11, bold=True)).horizontalAdvance(text) + 12
        self.setFixedSize(_HEIGHT if chip.color else max(width, _HEIGHT - 1), _HEIGHT)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, on = theme.colors(), self.isChecked()
        if self.chip.color:
            edge = theme.card_color(self.chip.color)
            fill = QColor(edge)
            fill.setAlphaF(1 if on else 0.45 if self.underMouse() else 0.22)
            ink = theme.ink_on(edge) if on else QColor(colors.text)
            edge = QColor(colors.text) if on else edge
        else:
            fill = QColor(colors.accent_fill if on else colors.accent_soft if self.underMouse() else colors.raised)
            edge, ink = fill, QColor(colors.on_accent if on else colors.text)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(colors.accent), 2) if self.hasFocus() else QPen(edge, 1.3))
            painter.setBrush(fill)
            radius = _HEIGHT / 2 if self.chip.color else 6
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1.3, 1.3, -1.3, -1.3), radius, radius)
            painter.setPen(ink)
            painter.setFont(theme.font(10 if self.chip.color else 11, bold=True))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self._shown)


class ChipRow(QWidget):
    clicked = Signal(object)  # a `Chip`

    def __init__(self, chips: Sequence[Chip]) -> None:
        super().__init__()
        self.buttons: list[ChipButton] = []
        initials: set[str] = set()
        for chip in chips:
            text = chip.title
            if chip.color:  # a letter, so that colour is not the only signal: B is blue, Bk is black
                text = text[0] + text[-1] if text[0] in initials else text[0]
                initials.add(text)
            self.buttons.append(ChipButton(chip, text, self))
            self.buttons[-1].clicked.connect(self._relay)
        self.setFixedHeight(_HEIGHT)

    def minimumSizeHint(self) -> QSize:
        return QSize(160, _HEIGHT)

    def resizeEvent(self, event: QResizeEvent) -> None:
        x = y = 0
        for _, members in groupby(self.buttons, lambda each: each.chip.group):
            group = list(members)
            needed = sum(each.width() for each in group)
            for each in group:
                if x and x + (needed if each is group[0] else each.width()) > self.width():
                    x, y = 0, y + _HEIGHT + _LINE_GAP
                each.move(x, y)
                x += each.width()
            x += _GROUP_GAP
        self.setFixedHeight(y + _HEIGHT)

    def _relay(self) -> None:
        sender = self.sender()
        assert isinstance(sender, ChipButton)
        self.clicked.emit(sender.chip)
