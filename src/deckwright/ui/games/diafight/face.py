"""DiaFight's drawn faces: a heart for HP, a burst for attack, and a sword or shield for a Buff or Debuff."""

import math
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF, QTransform

from deckwright.engine.game import Game
from deckwright.games.diafight.card import (
    ADVANCEMENT,
    ATTACK,
    BUFF,
    DEBUFF,
    DIAMINI,
    DIAPAL,
    HERO,
    MODIFIER,
    MONSTER,
    DiaFightCard,
)
from deckwright.games.diafight.card_rules import rules_text
from deckwright.ui import theme
from deckwright.ui.card_face import Face
from deckwright.ui.sprites import Shape

# Blue leads the Hero side and purple the Monster side.
_FRAMES = {
    HERO: ("Blue",),
    DIAPAL: ("Blue", "Green"),
    MONSTER: ("Purple",),
    DIAMINI: ("Purple", "Black"),
    BUFF: ("Green",),
    DEBUFF: ("Red",),
}


def diafight_face(game: Game, card: DiaFightCard) -> Face:
    is_modifier = card.role == MODIFIER
    return Face(
        name=card.name,
        number=card.number,
        colors=tuple(map(theme.card_color, _FRAMES.get(card.category, ("",)))),
        shape=None if is_modifier else Shape.PERSON if card.category == HERO else Shape.CREATURE,
        growth=(card.level - 1) / 2 if card.level else 1,
        kind=f"Lv.{card.level}" if card.role == ADVANCEMENT else card.category,
        mark=f"{card.xp_cost} XP" if card.role == ADVANCEMENT else "",
        text=lambda: "" if is_modifier else rules_text(card),  # its picture says it all
        overlay=partial(_paint_modifier if is_modifier else _paint_stats, card),
    )


def _polygon(*points: tuple[float, float]) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(x, y) for x, y in points]))
    path.closeSubpath()
    return path


# Each outline fills a square from -1 to 1.
def heart() -> QPainterPath:
    path = QPainterPath(QPointF(0, 1))
    path.cubicTo(-1.7, -0.15, -0.7, -1.35, 0, -0.55)
    path.cubicTo(0.7, -1.35, 1.7, -0.15, 0, 1)
    return path


def burst() -> QPainterPath:
    corners = ((index * math.pi / 8, 0.78 if index % 2 else 1.04) for index in range(16))
    return _polygon(*((reach * math.sin(angle), reach * math.cos(angle)) for angle, reach in corners))


def shield() -> QPainterPath:
    path = QPainterPath(QPointF(0, -0.95))
    path.quadTo(0.35, -0.7, 0.78, -0.7)
    path.cubicTo(0.85, 0.2, 0.55, 0.7, 0, 0.98)
    path.cubicTo(-0.55, 0.7, -0.85, 0.2, -0.78, -0.7)
    path.quadTo(-0.35, -0.7, 0, -0.95)
    return path


def _sword() -> QPainterPath:
    half = [(0.2, -0.98), (0.2, 0.42), (0.5, 0.42), (0.5, 0.62), (0.11, 0.62), (0.11, 1), (0.2, 1.1), (0, 1.28)]
    upright = _polygon((0, -1.3), *half, *((-x, y) for x, y in reversed(half)))
    return QTransform().rotate(45).map(upright)


def paint_outline(
    painter: QPainter, outline: QPainterPath, centre: QPointF, radius: float, fill: QColor, edge: QColor
) -> None:
    painter.setPen(QPen(edge, max(radius * 0.09, 1), j=Qt.PenJoinStyle.RoundJoin))
    painter.setBrush(fill)
    painter.drawPath(QTransform(radius, 0, 0, radius, centre.x(), centre.y()).map(outline))


def paint_badge(
    painter: QPainter, outline: QPainterPath, centre: QPointF, radius: float, color: str, text: str
) -> None:
    fill = theme.card_color(color)
    paint_outline(painter, outline, centre, radius, fill, theme.card_color("White").lighter(115))
    painter.setPen(theme.ink_on(fill))
    painter.setFont(theme.font(radius * {1: 1.12, 2: 0.92}.get(len(text), 0.68), bold=True))
    box = QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def _paint_stats(card: DiaFightCard, painter: QPainter, art: QRectF, unit: float) -> None:
    radius, inset = 14 * unit, 16 * unit
    paint_badge(painter, burst(), art.topLeft() + QPointF(inset, inset), radius, "Yellow", str(card.attack))
    paint_badge(painter, heart(), art.topRight() + QPointF(-inset, inset), radius * 1.05, "Red", str(card.hp))


def _paint_modifier(card: DiaFightCard, painter: QPainter, art: QRectF, unit: float) -> None:
    steel, dark = theme.card_color("White").lighter(110), theme.card_color("Black").darker(220)
    centre, radius = art.center() + QPointF(0, art.height() * 0.13), art.height() * 0.29
    paint_outline(painter, _sword() if card.stat == ATTACK else shield(), centre, radius, steel, dark)
    up = 1 if card.category == BUFF else -1
    arrow = _polygon((0, -1.15 * up), (1, -0.2 * up), (0.85, 0.8 * up), (-0.85, 0.8 * up), (-1, -0.2 * up))
    paint_badge(
        painter, arrow, art.topLeft() + QPointF(17, 18) * unit, 14 * unit, _FRAMES[card.category][0], f"{card.change:+}"
    )
    painter.setPen(steel)
    painter.setFont(theme.font(10.5 * unit, bold=True))
    beside = QRectF(art.left() + 35 * unit, art.top(), art.width() - 35 * unit, 30 * unit)
    painter.drawText(beside, Qt.AlignmentFlag.AlignVCenter, card.stat.upper())
