"""The game's log. Choosing a line goes back, or forward again, to that moment."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QListWidget, QListWidgetItem

from deckwright.engine.play import LogLine
from deckwright.ui import theme
from deckwright.ui.card_face import plain_brackets
from deckwright.ui.playtest.ink import faded, seat_color

# Kinds of line that stand out, with their theme colours.
_TONES = {
    "check": "accent",
    "tool": "warn",
    "manual": "warn",
    "warning": "warn",
    "quiz_right": "good",
    "quiz_wrong": "bad",
}


class LogView(QListWidget):
    line_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._lines: list[LogLine] = []
        self._reached = 0
        self.setAccessibleName("Game log")
        self.setToolTip("Click a line to go to that moment")
        self.setWordWrap(True)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setStyleSheet("QListView::item { padding: 1px 2px; }")
        self.setFont(theme.font(12))
        self.itemClicked.connect(self._choose)
        self.itemActivated.connect(self._choose)

    def show_lines(self, lines: Sequence[LogLine], reached: int) -> None:
        """Lines from `reached` on are what Redo would bring back."""
        pairs = enumerate(zip(self._lines, lines, strict=False))
        same = next((index for index, (old, new) in pairs if old != new), min(len(self._lines), len(lines)))
        while self.count() > same:
            self.takeItem(self.count() - 1)
        self.addItems([plain_brackets(line.text) for line in lines[same:]])
        first_changed = min(same, self._reached, reached)
        self._lines, self._reached = list(lines), reached
        self.restyle(first_changed)
        if not self.hasFocus():
            self.clearSelection()
        if reached == len(lines):
            self.scrollToBottom()
        elif reached:
            self.scrollToItem(self.item(reached - 1))

    def restyle(self, first: int = 0) -> None:
        colors = theme.colors()
        for index in range(first, len(self._lines)):
            line, item = self._lines[index], self.item(index)
            heading = line.kind in ("turn", "end")
            item.setFont(theme.font(12, bold=heading))
            tone = "faint" if index >= self._reached else _TONES.get(line.kind, "text")
            item.setForeground(QColor(getattr(colors, tone)))
            if heading and line.seat is not None:
                item.setBackground(faded(seat_color(line.seat), 0.18))

    def _choose(self, item: QListWidgetItem) -> None:
        self.line_chosen.emit(self.row(item))
