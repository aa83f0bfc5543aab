"""Lets a widget take a dropped deck: files, text or a link."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget

_DRAG_EVENTS = (QEvent.Type.DragEnter, QEvent.Type.DragMove, QEvent.Type.Drop)


class DropTarget(QObject):
    def __init__(self, widget: QWidget, take: Callable[[str, list[Path]], object]) -> None:
        """`take` is given the text, or else the files."""
        super().__init__(widget)
        self._take = take
        widget.setAcceptDrops(True)
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # A drag that began in this program is a card on its way to a deck.
        if event.type() not in _DRAG_EVENTS or not isinstance(event, QDropEvent) or event.source() is not None:
            return False
        data = event.mimeData()
        if not (data.hasUrls() or data.hasText()) or any("deckwright" in kind for kind in data.formats()):
            return False
        event.setDropAction(Qt.DropAction.CopyAction)  # never a move, which would delete the original
        event.accept()
        if event.type() == QEvent.Type.Drop:
            files = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
            self._take("" if files else data.urls()[0].toString() if data.urls() else data.text(), files)
        return True
