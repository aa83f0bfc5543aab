"""Brief animations. They only show what has already happened, so any input may cut them short."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QElapsedTimer, QObject, QRectF, Qt, QTimer, Signal

from deckwright.ui.playtest.cues import Cue, Spotlight
from deckwright.ui.playtest.scene import Scene, Spot
from deckwright.ui.playtest.view import View

_STRIKE_MS, _SLIDE_MS, _NOTE_MS = 340, 260, 1100
_SPOTLIGHT_MS, _PER_LINE_MS = 750, 330


@dataclass(frozen=True, slots=True)
class Note:
    """A change of a number, which floats up from its card."""

    rect: QRectF
    text: str
    gain: bool


class Motion(QObject):
    """First the cues play over the old scene. Then the cards slide to the new one, and the notes fade."""

    ticked = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.before: tuple[View, Scene] | None = None
        self.notes: list[Note] = []
        self.banner = ""
        self._cues: deque[Cue] = deque()
        self._turned: set[int] = set()
        self._clock = QElapsedTimer()
        self._timer = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    @property
    def cue(self) -> Cue | None:
        return self._cues[0] if self._cues else None

    @property
    def elapsed(self) -> int:
        """Milliseconds into the present cue, or into the slide."""
        return self._clock.elapsed() if self.before else 0

    @property
    def progress(self) -> float:
        """From 0 to 1, through the present cue or through the fading of the notes."""
        return min(self.elapsed / (_length(self._cues[0]) if self._cues else _NOTE_MS), 1.0)

    @property
    def slide(self) -> float:
        return 1 - (1 - min(self.elapsed / _SLIDE_MS, 1.0)) ** 3 if self.before else 1.0

    @property
    def remaining(self) -> int:
        """Milliseconds until the cards are at rest."""
        return max(sum(map(_length, self._cues)) + _SLIDE_MS - self.elapsed, 0) if self.before else 0

    def start(self, before: tuple[View, Scene], after: tuple[View, Scene], cues: Sequence[Cue], banner: str) -> None:
        self.before, self.banner = before, banner
        self.notes = list(_notes(before[0], *after))
        self._cues = deque(cues)
        self._turned = {spot.piece.id for spot in before[1].spots if spot.turned}
        self._clock.start()
        self._timer.start()

    def stop(self) -> None:
        self.before, self.notes, self.banner = None, [], ""
        self._cues.clear()
        self._timer.stop()
        self.ticked.emit()

    def skip_cues(self) -> None:
        if self._cues:
            self._cues.clear()
            self._clock.start()

    def pose(self, spot: Spot) -> tuple[QRectF, float]:
        """Where a card is just now, and how far it is turned."""
        share = self.slide
        if self.before is None or self._cues or share >= 1:
            return spot.rect, float(spot.turned)
        was_turned = spot.piece.id in self._turned
        start = self.before[1].places.get(spot.piece.id, spot.rect)
        return between(start, spot.rect, share), was_turned + (spot.turned - was_turned) * share

    def _tick(self) -> None:
        if self._cues:
            if self.progress >= 1:
                self._cues.popleft()
                self._clock.start()
        elif self.elapsed >= (_NOTE_MS if self.notes or self.banner else _SLIDE_MS):
            self.stop()
        self.ticked.emit()


def between(start: QRectF, end: QRectF, share: float) -> QRectF:
    return QRectF(
        start.topLeft() + (end.topLeft() - start.topLeft()) * share,
        start.bottomRight() + (end.bottomRight() - start.bottomRight()) * share,
    )


def _length(cue: Cue) -> int:
    return _SPOTLIGHT_MS + _PER_LINE_MS * len(cue.lines) if isinstance(cue, Spotlight) else _STRIKE_MS


def _notes(before: View, after: View, scene: Scene) -> Iterator[Note]:
    for spot in scene.spots:
        was = before.pieces.get(spot.piece.id)
        changes = [
            (title, value - was.piece.stats[title])
            for title, value in spot.piece.stats.items()
            if was and was.piece.stats.get(title, value) != value
        ]
        for index, (title, change) in enumerate(changes):
            yield Note(spot.bounds.translated(0, index * 24), f"{change:+} {title}".replace("-", "−"), change > 0)
