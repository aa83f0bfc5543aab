"""The card as it will look, while it is being typed."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QImage, QPainter, QPainterPath, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from deckwright.engine.game import Game
from deckwright.games.diafight.card import DiaFightCard, QuizCard
from deckwright.ui import theme
from deckwright.ui.card_face import ASPECT, CORNER, paint_face
from deckwright.ui.games.diafight.face import diafight_face

_WIDEST = 420


class LivePreview(QWidget):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self.card: DiaFightCard | None = None
        self.photo: bytes | None = None
        self._game = game
        self._image = QImage()
        self.setAccessibleName("Preview of the card")
        self.setMinimumSize(200, 260)

    def show_card(self, card: DiaFightCard) -> None:
        self.card = card
        self.update()

    def show_photo(self, photo: bytes | None) -> None:
        if photo != self.photo:
            self.photo, self._image = photo, QImage.fromData(photo or b"")
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setMaximumHeight(round(min(self.width(), _WIDEST) * ASPECT))

    def paintEvent(self, event: QPaintEvent) -> None:
        width = min(self.width(), self.height() / ASPECT)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(round((self.width() - width) / 2), 0)
            if not self._image.isNull():
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.setClipPath(_outline(QRectF(0, 0, width, width * ASPECT), width * CORNER))
                painter.drawImage(QRectF(0, 0, width, width * ASPECT), self._image)
            elif isinstance(self.card, QuizCard):
                _paint_quiz(painter, width, self.card)
            elif self.card:
                paint_face(painter, width, diafight_face(self._game, self.card))


def _outline(rect: QRectF, radius: float) -> QPainterPath:
    path = QPainterPath()
    path.addRoundedRect(rect, radius, radius)
    return path


def _paint_quiz(painter: QPainter, width: float, quiz: QuizCard) -> None:
    unit = width / 100
    frame, paper = theme.card_color("Yellow"), theme.card_color("White").lighter(112)
    painter.fillPath(_outline(QRectF(0, 0, width, width * ASPECT), width * CORNER), frame)
    painter.setPen(theme.ink_on(frame))
    painter.setFont(theme.font(8.5 * unit, bold=True))
    head = QRectF(7 * unit, 2 * unit, 86 * unit, 16 * unit)
    painter.drawText(head, Qt.AlignmentFlag.AlignVCenter, "QUIZ")
    painter.drawText(head, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, f"{quiz.xp} XP")
    choices = "".join(f"\n• {choice}" for choice in quiz.choices)
    for top, height, text, bold in (
        (19, 90, f"{quiz.name}\n{choices}".strip(), False),
        (112, 23.7, quiz.answer or "Answer", True),
    ):
        box = QRectF(4 * unit, top * unit, 92 * unit, height * unit)
        painter.fillPath(_outline(box, 3 * unit), paper)
        _fit_text(painter, box.adjusted(4 * unit, 2 * unit, -4 * unit, -2 * unit), text, unit, bold)


def _fit_text(painter: QPainter, box: QRectF, text: str, unit: float, bold: bool) -> None:
    flags = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignCenter
    for size in (7, 6, 5, 4, 3):
        painter.setFont(theme.font(size * unit, bold=bold))
        needed = QFontMetricsF(painter.font()).boundingRect(box, flags, text)
        if needed.height() <= box.height() and needed.width() <= box.width():
            break
    painter.drawText(box, flags, text)
