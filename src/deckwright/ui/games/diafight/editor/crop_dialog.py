"""Choosing the part of a photo that shows the card."""

from collections.abc import Callable
from dataclasses import replace

from PIL import Image
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen, QTransform
from PySide6.QtWidgets import QSlider, QWidget

from deckwright.services.own_cards.photos import Crop, crop_photo
from deckwright.ui import theme
from deckwright.ui.widgets.basics import button, label, row
from deckwright.ui.widgets.dialogs import Dialog

_STEPS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_STEP_PIXELS = 6


class CropView(QWidget):
    """The whole photo, with a frame that the mouse or the arrow keys move."""

    def __init__(self, photo: Image.Image) -> None:
        super().__init__()
        self.crop = Crop()
        self._image = QImage(photo.tobytes(), *photo.size, 3 * photo.width, QImage.Format.Format_RGB888).copy()
        self._pointer = QPointF()
        self.setAccessibleName("Photo with its frame")
        self.setMinimumSize(360, 300)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.SizeAllCursor)

    def turn(self) -> None:
        self._image = self._image.transformed(QTransform().rotate(90))
        self.crop = Crop((self.crop.quarter_turns + 1) % 4, self.crop.zoom)
        self.update()

    def set_zoom(self, percent: int) -> None:
        self.crop = replace(self.crop, zoom=percent / 100)
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._move(event.position() - self._pointer)
        self._pointer = event.position()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(Qt.Key(event.key())):
            self._move(QPointF(*step) * _STEP_PIXELS)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        shown, frame = self._shown(), self._frame()
        outside, shade = QPainterPath(), QColor(theme.DARK.window)
        outside.addRect(shown)
        outside.addRect(frame)
        shade.setAlphaF(0.65)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(shown, self._image)
            painter.fillPath(outside, shade)
            painter.setPen(QPen(QColor(theme.colors().accent), 3 if self.hasFocus() else 2))
            painter.drawRect(frame)

    def _shown(self) -> QRectF:
        room = QRectF(self.rect()).adjusted(2, 2, -2, -2)
        shown = QRectF(QPointF(), self._image.size().toSizeF().scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio))
        shown.moveCenter(room.center())
        return shown

    def _frame(self) -> QRectF:
        shown = self._shown()
        left, top, right, bottom = self.crop.box(shown.width(), shown.height())
        return QRectF(QPointF(left, top), QPointF(right, bottom)).translated(shown.topLeft())

    def _move(self, by: QPointF) -> None:
        shown = self._shown()
        centre = self._frame().center() + by - shown.topLeft()
        self.crop = replace(self.crop, centre=(centre.x() / shown.width(), centre.y() / shown.height()))
        self.update()


class CropDialog(Dialog):
    def __init__(self, parent: QWidget, photo: Image.Image, then: Callable[[bytes], object]) -> None:
        super().__init__(parent, "Frame the card", "Use this photo")
        self.view = CropView(photo)
        self.zoom = QSlider(Qt.Orientation.Horizontal)
        self.zoom.setRange(100, 400)
        self.zoom.setSingleStep(5)
        self.zoom.setAccessibleName("Zoom")
        self.zoom.valueChanged.connect(self.view.set_zoom)
        self.turn = button("Turn", self.view.turn, icon="redo")
        self.add(label("Drag the frame, or move it with the arrow keys.", "muted"))
        self.add(self.view, grow=True)
        self.add(row(label("Zoom", "muted"), self.zoom, self.turn, grow=self.zoom))
        self.accepted.connect(lambda: then(crop_photo(photo, self.view.crop)))
        self.resize(680, 580)
        self.view.setFocus()
