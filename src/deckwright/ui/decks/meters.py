"""The deck's composition, such as `Main 48/50 · Eggs 5/5`, with a bar under each part."""

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from deckwright.engine.deck_rules import Meter
from deckwright.ui import theme
from deckwright.ui.decks.editor import DeckEditor
from deckwright.ui.decks.painting import Type, plate, width_of, write

_GAP = 14


class Meters(QWidget):
    def __init__(self, editor: DeckEditor) -> None:
        super().__init__()
        self._editor = editor
        self._meters: list[Meter] = []
        self.setAccessibleName("Deck composition")
        editor.changed.connect(self.refresh)
        self.refresh()

    def text(self) -> str:
        return " · ".join(f"{meter.label} {meter.count}/{meter.maximum}" for meter in self._meters)

    def refresh(self) -> None:
        self._meters = self._editor.game.decks.meters(self._editor.deck, self._editor.pool)
        self.setAccessibleDescription(self.text())
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(150, 26)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.colors()
        size = next((size for size in (13, 12, 11) if sum(self._widths(size)) - _GAP <= self.width()), 10)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            left, top = 0, (self.height() - 24) // 2
            for meter, width in zip(self._meters, self._widths(size), strict=True):
                line = QRect(left, top, width, 18)
                over = meter.count > meter.maximum
                line.setLeft(left + write(painter, line, meter.label, Type(size), colors.muted) + 4)
                write(
                    painter,
                    line,
                    f"{meter.count}/{meter.maximum}",
                    Type(size, bold=True),
                    colors.bad if over else colors.text,
                )
                bar = QRect(left, top + 20, width - _GAP, 3)
                plate(painter, bar, colors.border, 1.5)
                bar.setWidth(round(bar.width() * (1 if over else meter.count / max(meter.maximum, 1))))
                within = colors.good if meter.count >= meter.minimum else colors.accent
                plate(painter, bar, colors.bad if over else within, 1.5)
                left += width

    def _widths(self, size: int) -> list[int]:
        return [width_of(f"{m.label} {m.count}/{m.maximum}", Type(size, bold=True)) + _GAP for m in self._meters]
