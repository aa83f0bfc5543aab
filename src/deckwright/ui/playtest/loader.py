"""Deals and opens games off the window's thread: that may compile cards and replay a long history."""

from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QWidget

from deckwright.ui.context import Context
from deckwright.ui.jobs import Callback


class _Task(NamedTuple):
    work: Callable[[], object]
    done: Callback
    failed: Callback


class Loader(QObject):
    """One at a time and in order, so that a game being resumed is set aside before a new one replaces it."""

    def __init__(self, context: Context, screen: QWidget) -> None:
        super().__init__(screen)
        self._context, self._screen = context, screen
        self._tasks: deque[_Task] = deque()

    @property
    def busy(self) -> bool:
        return bool(self._tasks)

    def run(self, work: Callable[[], object], done: Callback, failed: Callback | None = None) -> None:
        self._tasks.append(_Task(work, done, failed or self._context.show_error))
        if len(self._tasks) == 1:
            self._start()

    def _start(self) -> None:
        task = self._tasks[0]
        self._screen.setCursor(Qt.CursorShape.BusyCursor)
        self._context.jobs.start(
            self,
            lambda _: task.work(),
            done=lambda result: self._finish(task.done, result),
            failed=lambda error: self._finish(task.failed, error),
        )

    def _finish(self, then: Callback, value: Any) -> None:
        self._screen.unsetCursor()
        try:
            then(value)
        finally:
            self._tasks.popleft()
            if self._tasks:
                self._start()
