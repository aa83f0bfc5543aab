"""A map of the deck's evolution lines: a row for each level, and a link wherever one card can go on another."""

from collections.abc import Sequence
from statistics import fmean

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QStackedWidget, QWidget

from deckwright.engine.card import natural_key
from deckwright.engine.deck_rules import Evolution
from deckwright.ui import theme
from deckwright.ui.decks.editor import DeckEditor
from deckwright.ui.decks.page import DeckPage
from deckwright.ui.decks.painting import CENTER, Type, card_colors, plate, width_of, write
from deckwright.ui.jobs import Job
from deckwright.ui.widgets.basics import ElidedLabel, EmptyState, column

_NODE_HEIGHT, _LEAST_WIDTH, _MOST_WIDTH = 33, 60, 128
_MOST_PITCH, _GAP, _MARGIN = 110, 5, 30
_FIRST, _LAST = -1, 1_000  # the rows of cards without a level
_NAME = Type(11, bold=True)
_AFTER_REPAINT_MS = 40
_HINT = "Point at a card to trace its lines and see what each step costs."


class EvolutionMap(QWidget):
    def __init__(self, editor: DeckEditor) -> None:
        super().__init__()
        self.lines: Sequence[Evolution] = ()
        self.rows: dict[int, list[str]] = {}  # card numbers by level
        self.traced = ""
        self._editor = editor
        self.setAccessibleName("Evolution map")
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_lines(self, lines: Sequence[Evolution]) -> None:
        editor = self._editor
        level_of = next((field.value_of for field in editor.game.cards.fields if field.id == "level"), None)
        bases, evolved = {line.base for line in lines}, {line.into for line in lines}
        rows: dict[int, list[str]] = {}
        for number in sorted(editor.copies, key=natural_key):
            level = level_of(card) if level_of and (card := editor.pool.get(number)) else None
            if isinstance(level, int) or number in bases | evolved:
                row = level if isinstance(level, int) else _LAST if number in evolved else _FIRST
                rows.setdefault(row, []).append(number)
        self.rows = {level: rows[level] for level in sorted(rows)}
        shown = {number for numbers in rows.values() for number in numbers}
        self.lines = [line for line in lines if line.base in shown and line.into in shown]
        self.traced = self.traced if self.traced in shown else ""
        self._untangle()
        self.update()

    def places(self) -> dict[str, QRect]:
        pitch = min((self.height() - _NODE_HEIGHT - 18) // max(len(self.rows) - 1, 1), _MOST_PITCH)
        height, room, places = min(_NODE_HEIGHT, max(pitch - 8, 12)), self.width() - _MARGIN, {}
        for down, numbers in enumerate(self.rows.values()):
            # A crowded row zigzags, which gives each name twice the width.
            zigzag = room / len(numbers) < _LEAST_WIDTH
            slot = min(room / (len(numbers) + zigzag), _MOST_WIDTH + 30)
            width, left = int(min(slot * (1 + zigzag) - _GAP, _MOST_WIDTH)), _MARGIN + (room - slot * len(numbers)) / 2
            for across, number in enumerate(numbers):
                rect = QRect(int(left + (across + 0.5) * slot - width / 2), 4 + down * pitch, width, height)
                if zigzag:
                    rect = QRect(rect.left(), rect.top() - 3 + across % 2 * (height // 2 + 4), width, height // 2 + 2)
                places[number] = rect
        return places

    def _untangle(self) -> None:
        """Putting each card under the middle of its bases makes fewer links cross."""
        across: dict[str, float] = {}
        for numbers in self.rows.values():
            above = {n: [across[e.base] for e in self.lines if e.into == n and e.base in across] for n in numbers}
            middles = {number: fmean(above[number] or [1.0]) for number in numbers}
            numbers.sort(key=middles.__getitem__)
            across |= {number: (place + 0.5) / len(numbers) for place, number in enumerate(numbers)}

    def _rows_down(self, line: Evolution) -> int:
        rows = enumerate(self.rows.values())
        return sum(down * ((line.into in numbers) - (line.base in numbers)) for down, numbers in rows)

    def _trace(self, number: str) -> None:
        if number != self.traced:
            self.traced = number
            self.update()
            if number:
                into = ", ".join(f"{self._editor.label(e.into)} for {e.cost}" for e in self.lines if e.base == number)
                self.setAccessibleDescription(f"{self._editor.label(number)} becomes {into or 'nothing'}")
                self._editor.pointed.emit(number)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, places = theme.colors(), self.places()
        lit = [line for line in self.lines if self.traced in (line.base, line.into)]
        near = {self.traced, *(number for line in lit for number in (line.base, line.into))}
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for level, numbers in self.rows.items():
                beside = QRect(0, places[numbers[0]].top(), _MARGIN, places[numbers[0]].height())
                write(
                    painter,
                    beside,
                    "" if level in (_FIRST, _LAST) else f"Lv.{level}",
                    Type(10, bold=True),
                    colors.muted,
                )
            faint = QPen(QColor(colors.border if self.traced else colors.faint), 1)
            for lines, pen in ((self.lines, faint), (lit, QPen(QColor(colors.accent), 2))):
                for line in lines:
                    pen.setStyle(Qt.PenStyle.DashLine if abs(self._rows_down(line)) > 1 else Qt.PenStyle.SolidLine)
                    painter.strokePath(_link(places[line.base], places[line.into], self._rows_down(line)), pen)
            for number, rect in places.items():
                self._paint_card(painter, rect, number, lit=number in near)
            for line in lit:
                path = _link(places[line.base], places[line.into], self._rows_down(line))
                disc = QRect(0, 0, 16, 16)
                disc.moveCenter(path.pointAtPercent(0.9 if line.base == self.traced else 0.1).toPoint())
                plate(painter, disc, colors.accent_fill, 8)
                write(painter, disc, str(line.cost), Type(10, bold=True), colors.on_accent, CENTER)

    def _paint_card(self, painter: QPainter, rect: QRect, number: str, *, lit: bool) -> None:
        colors, editor = theme.colors(), self._editor
        card = editor.pool.get(number)
        plate(painter, rect, colors.accent_soft if lit else colors.raised, 5)
        edge = QRect(rect.left() + 2, rect.top(), rect.width() - 4, 3)
        plate(painter, edge, card_colors(edge, [QColor(rgb) for rgb in editor.colors_of(card)]), 1.5)
        ink = colors.muted if self.traced and not lit else colors.text
        two_lines, name = rect.height() >= 28, card.name if card else number
        style = _NAME if width_of(name, _NAME) <= rect.width() - 4 else Type(10)
        write(painter, rect.adjusted(2, 3, -2, -13 if two_lines else 0), name, style, ink, CENTER)
        if two_lines:
            detail = f"{editor.copies[number]} × {number}" if rect.width() > 64 else number
            write(painter, rect.adjusted(1, rect.height() - 15, -1, -1), detail, Type(9), colors.muted, CENTER)

    def _card_at(self, point: QPoint) -> str:
        return next((number for number, rect in self.places().items() if rect.contains(point)), "")

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._trace(self._card_at(event.position().toPoint()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._trace(self._card_at(event.position().toPoint()))

    def leaveEvent(self, event: QEvent) -> None:
        self._trace("")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, rows = Qt.Key, list(self.rows.values())
        moves: dict[int, tuple[int, int]] = {
            key.Key_Left: (0, -1),
            key.Key_Right: (0, 1),
            key.Key_Up: (-1, 0),
            key.Key_Down: (1, 0),
        }
        if event.key() not in moves or not rows:
            super().keyPressEvent(event)
        elif not self.traced:
            self._trace(rows[0][0])
        else:
            down, across = next((down, row.index(self.traced)) for down, row in enumerate(rows) if self.traced in row)
            row = rows[max(0, min(down + moves[event.key()][0], len(rows) - 1))]
            self._trace(row[max(0, min(across + moves[event.key()][1], len(row) - 1))])


def _link(base: QRect, into: QRect, rows_down: int) -> QPainterPath:
    one, two = QRectF(base), QRectF(into)
    start = QPointF(one.center().x(), one.bottom())
    path = QPainterPath(start)
    if rows_down == 0:  # within one level, a link loops under the row
        end = QPointF(two.center().x(), two.bottom())
        path.cubicTo(start + QPointF(0, 16), end + QPointF(0, 16), end)
    elif rows_down == 1 and one.center().x() == two.center().x():
        path.lineTo(start.x(), two.top())  # Qt may draw nothing for a thin curve that is quite straight
    else:
        end = QPointF(two.center().x(), two.top())
        bend = QPointF(0, abs(end.y() - start.y()) * 0.4)
        # A link that skips a row swings out, so as not to look like two links through a card of that row.
        swing = QPointF(-one.width() * 0.75 if rows_down > 1 else 0, 0)
        path.cubicTo(start + bend + swing, end - bend + swing, end)
    return path


class LinesPage(DeckPage):
    def __init__(self, editor: DeckEditor) -> None:
        super().__init__(editor)
        self._job: Job | None = None
        self.map = EvolutionMap(editor)
        hint = ElidedLabel(_HINT, "muted")
        hint.setFont(theme.font(11))
        content = QWidget()
        content.setLayout(column(self.map, hint, spacing=4, grow=self.map))
        self._views = QStackedWidget()
        self._views.addWidget(content)
        self._views.addWidget(EmptyState("No lines yet", "Add cards that go on top of one another to see their map."))
        self.setLayout(column(self._views, margin=2))

    def refresh(self) -> None:
        # The work waits for the edit's repaint, which a busy thread would slow.
        QTimer.singleShot(_AFTER_REPAINT_MS, self, self._find_lines)

    def _find_lines(self) -> None:
        if not self.isVisible():
            return
        rules, deck, pool = self.editor.game.decks, self.editor.deck, self.editor.pool
        if self._job:
            self._job.cancel()
        self._job = self.editor.context.jobs.start(self, lambda job: rules.evolutions(deck, pool), done=self._show)

    def _show(self, lines: Sequence[Evolution]) -> None:
        self.map.show_lines(lines)
        self._views.setCurrentIndex(0 if lines else 1)
