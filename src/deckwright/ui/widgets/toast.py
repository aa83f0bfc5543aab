"""A passing message that floats over the gap in the top bar, where it hides no control."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QWidget

from deckwright.ui.widgets.basics import button, icon_button, label, row


class Toast(QFrame):
    def __init__(self, window: QWidget, gap: QWidget, undo: Callable[[], object]) -> None:
        super().__init__(window)
        self._gap = gap
        self.message = label(wrap=True)
        self.undo_button = button("Undo", undo)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.setProperty("role", "toast")
        layout = row(
            self.message, self.undo_button, icon_button("close", "Dismiss message", self.hide), grow=self.message
        )
        layout.setContentsMargins(14, 3, 4, 3)
        self.setLayout(layout)
        self.hide()

    def say(self, text: str, undoable: bool = False) -> None:
        self.message.setText(text)
        self.undo_button.setVisible(undoable)
        self.show()
        self.place()
        self.raise_()
        self._timer.start(3500 + 45 * len(text))

    def withdraw_undo(self) -> None:
        """After another edit, the button would take back something other than what the message says."""
        if self.undo_button.isVisible():
            self.hide()

    def place(self) -> None:
        gap, window = self._gap, self.window()
        width = min(self._one_line_width(), max(gap.width(), 320))
        self.resize(width, self.heightForWidth(width))
        corner = gap.mapTo(window, gap.rect().bottomRight())
        self.move(corner.x() - (gap.width() + width) // 2, max(corner.y() + 3 - self.height(), 2))

    def _one_line_width(self) -> int:
        controls = 70 + (self.undo_button.sizeHint().width() + 8) * self.undo_button.isVisible()
        return self.message.fontMetrics().horizontalAdvance(self.message.text()) + controls
