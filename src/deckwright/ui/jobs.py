"""Background work. It takes plain values, touches no widget, and reports on the window's thread."""

import logging
from collections.abc import Callable
from threading import Event, Thread
from typing import Any

import shiboken6
from PySide6.QtCore import QObject, Qt, Signal, Slot

from deckwright.engine.errors import CancelledError, DeckwrightError

log = logging.getLogger(__name__)

Callback = Callable[[Any], object]


class Job(QObject):
    """The work receives this, to read `cancelled` and to `report` progress."""

    _message = Signal(str, object)

    def __init__(self, jobs: "Jobs", owner: QObject, callbacks: dict[str, Callback | None]) -> None:
        super().__init__()
        self.cancelled = Event()
        self._jobs = jobs
        self._owner = owner
        self._callbacks = callbacks
        self._message.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def cancel(self) -> None:
        """Ask the work to stop. No callback runs after this."""
        self.cancelled.set()

    def report(self, progress: object) -> None:
        if not self.cancelled.is_set():
            self._message.emit("progress", (progress,))

    def run(self, work: Callable[["Job"], object]) -> None:
        try:
            self._message.emit("done", (work(self),))  # in a tuple, or Qt would convert lists and dicts
        except Exception as error:
            if not isinstance(error, DeckwrightError):
                log.exception("A background job failed")
            self._message.emit("failed", (error,))

    @Slot(str, object)
    def _deliver(self, kind: str, payload: tuple[object]) -> None:
        if kind != "progress":
            self._jobs.forget(self)
        (value,) = payload
        if self.cancelled.is_set() or isinstance(value, CancelledError) or not shiboken6.isValid(self._owner):
            return
        if callback := self._callbacks[kind]:
            callback(value)


class Jobs:
    def __init__(self, show_error: Callback) -> None:
        self._show_error = show_error
        self._running: dict[Job, Thread] = {}

    @property
    def busy(self) -> bool:
        return bool(self._running)

    def busy_with(self, job: Job | None) -> bool:
        return job in self._running

    def start(
        self,
        owner: QObject,
        work: Callable[[Job], object],
        *,
        done: Callback | None = None,
        failed: Callback | None = None,
        progress: Callback | None = None,
    ) -> Job:
        """Callbacks run only while `owner` exists. Without `failed`, an error is shown to the user."""
        job = Job(self, owner, {"done": done, "failed": failed or self._show_error, "progress": progress})
        self._running[job] = thread = Thread(target=job.run, args=(work,), daemon=True)
        thread.start()
        return job

    def forget(self, job: Job) -> None:
        if thread := self._running.pop(job, None):
            thread.join()  # it has only to return, and must not be the one that drops the last reference
            job.deleteLater()

    def stop_all(self) -> None:
        for job in self._running:
            job.cancel()
        for thread in self._running.values():
            thread.join(timeout=10)
