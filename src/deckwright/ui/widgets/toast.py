"""A passing message that floats at the foot of the window."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QWidget

from deckwright.ui.widgets.basics import ElidedLabel, button, icon_button, row


class Toast(QFrame):
    def __init__(self, window: QWidget, undo: Callable[[], object]) -> None:
        super().__init__(window)
        self.message = ElidedLabel()
        self.undo_button = button("Undo", undo)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.setProperty("role", "toast")
        layout = row(self.message, self.undo_button, icon_button("close", "Dismiss message", self.hide))
        layout.setContentsMargins(14, 5, 5, 5)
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
        window = self.window()
        self.resize(min(self.sizeHint().width() + 4, window.width() - 48), self.sizeHint().height())
        self.move((window.width() - self.width()) // 2, window.height() - self.height() - 18)
