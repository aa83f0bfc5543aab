"""A write that is too long for the window's thread, and that no other edit may overtake."""

from collections.abc import Callable

from PySide6.QtWidgets import QProgressBar, QWidget

from deckwright.ui.context import Context
from deckwright.ui.widgets.dialogs import Dialog


class Waiting(Dialog):
    """It covers the window until `work` has ended. A transaction under way cannot be called off."""

    def __init__(self, parent: QWidget, context: Context, title: str, work: Callable[[], object]) -> None:
        super().__init__(parent, title, cancel="")
        self._context = context
        self.confirm.hide()
        self.confirm.setEnabled(False)
        bar = QProgressBar(minimum=0, maximum=0, textVisible=False)
        bar.setAccessibleName(title)
        self.add(bar)
        self.open()
        context.jobs.start(self, lambda job: work(), done=lambda _: self.accept(), failed=self._fail)

    def reject(self) -> None:
        pass

    def _fail(self, error: BaseException) -> None:
        self.accept()
        self._context.show_error(error)
