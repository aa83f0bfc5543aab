"""Draws a card of any game from its facts. It is mostly white, to spare ink and to leave the text readable."""

from deckwright.engine.card import card_number
from deckwright.services.printing.contents import PrintedCard
from deckwright.services.printing.surface import FAINT_INK, INK, PAPER, Box, Style, Surface

CARD_WIDTH, CARD_HEIGHT = 63, 88  # millimetres
_COLORS = {
    "Red": "#c62f3b",
    "Blue": "#1f6fc4",
    "Yellow": "#e3b008",
    "Green": "#218a52",
    "Black": "#3d414b",
    "Purple": "#7546b5",
    "White": "#b4bac6",
}
_COLORS_FOR_KINDS = ("#218a52", "#7546b5", "#b85a12", "#0f7f8c", "#1f6fc4", "#c62f3b", "#a8327d")
_TINT = "#eef0f4"
_LONGEST_BADGE = 10  # characters; a longer fact is set as a line of text
_MOST_BADGES = 4
_SMALLEST_EMBLEM = 14

_TextLine = tuple[str, Style, float]  # with its height


def draw_face(surface: Surface, box: Box, card: PrintedCard, *, small: bool = False) -> None:
    """A `small` face is for the screen, where it is seen at thumbnail size: it has larger type."""
    unit = box.width / CARD_WIDTH
    zoom = unit * (1.35 if small else 1)
    colors = _frame_colors(card)
    corner = 3 * unit if small else 0
    surface.fill(box, colors[0], corner)
    for index, color in enumerate(colors[1:], 1):
        share = box.width * index / len(colors)
        surface.fill(Box(box.x + share, box.y, box.width - share, box.height), color, corner)
        surface.fill(Box(box.x + share, box.y, corner, box.height), color)  # a straight edge between two colours
    surface.fill(box.inset(2.2 * unit), PAPER, 1.8 * unit)
    x, y, width, _ = inner = box.inset(4.6 * unit)
    surface.text(Box(x, y, width, 6 * zoom), card.name, Style(4.6 * zoom, bold=True))
    kind = " · ".join(filter(None, (card.category, "/".join(card.colors))))
    surface.text(Box(x, y + 6 * zoom, width, 4 * zoom), kind, Style(2.8 * zoom, color=FAINT_INK))
    y += 11.5 * zoom
    badges = [fact for fact in card.facts if len(fact[1]) <= _LONGEST_BADGE and fact[1][-1:].isdigit()][:_MOST_BADGES]
    footer = Box(x, inner.bottom - 3.4 * zoom, width, 4 * zoom)
    surface.text(footer, card_number(card.printing), Style(3 * zoom, bold=True))
    facts = "\n".join(f"{title}: {value}" for title, value in card.facts if (title, value) not in badges)
    blocks = [("", facts)] * bool(facts) + [(text.title, text.text) for text in card.texts]
    sizes = (3.6,) if small else (3.2, 2.9, 2.6, 2.4, 2.2, 2.0, 1.85, 1.7, 1.5)
    top = y + 11.5 * zoom * bool(badges)
    area = Box(x, top, width, footer.y - top - 0.5 * unit)
    lines = _set_blocks(surface, area, blocks, [size * unit for size in sizes])
    spare = area.height - sum(height for _, _, height in lines) - 2 * unit
    if spare >= _SMALLEST_EMBLEM * unit:
        _draw_emblem(surface, Box(x, y, width, spare - 1.5 * unit), card.name if card.category else "", colors[0])
        y, area = y + spare, Box(x, top + spare, width, area.height - spare)
    _draw_badges(surface, Box(x, y, width, 10 * zoom), badges, zoom)
    _draw_lines(surface, area, lines)


def _frame_colors(card: PrintedCard) -> list[str]:
    if not card.category:
        return [_COLORS["White"]]
    by_kind = _COLORS_FOR_KINDS[card.category_rank % len(_COLORS_FOR_KINDS)]
    return [_COLORS.get(name, by_kind) for name in card.colors] or [by_kind]


def _draw_badges(surface: Surface, row: Box, badges: list[tuple[str, str]], zoom: float) -> None:
    gap = 1.2 * zoom
    width = (row.width + gap) / max(len(badges), 3) - gap
    for index, (title, value) in enumerate(badges):
        x = row.x + index * (width + gap)
        surface.fill(Box(x, row.y, width, row.height), _TINT, 1.2 * zoom)
        x, room = x + 0.6 * zoom, width - 1.2 * zoom
        surface.text(Box(x, row.y + 0.6 * zoom, room, 3.2 * zoom), title, Style(2.3 * zoom, color=FAINT_INK), "centre")
        surface.text(Box(x, row.y + 3.8 * zoom, room, 5.4 * zoom), value, Style(4.2 * zoom, bold=True), "centre")


def _draw_emblem(surface: Surface, box: Box, name: str, color: str) -> None:
    """Initials on a tint of the frame, where the art would be."""
    tint = "#" + "".join(f"{round(255 - (255 - part) * 0.16):02x}" for part in bytes.fromhex(color[1:]))
    surface.fill(box, tint, box.width / 40)
    initials = "".join([word[0].upper() for word in name.split() if word[0].isalnum()][:2])
    surface.text(box, initials, Style(min(box.height * 0.55, box.width * 0.36), True, color), "centre")


def _set_blocks(surface: Surface, room: Box, blocks: list[tuple[str, str]], sizes: list[float]) -> list[_TextLine]:
    """Titled paragraphs as lines, at the largest of the sizes at which they fit."""
    lines: list[_TextLine] = []
    for size in sizes:
        lines = []
        for title, text in blocks:
            if title:
                lines.append((title, Style(size * 0.85, True, FAINT_INK), size * 1.7 if lines else size * 1.2))
            style = Style(size, color=INK if title else FAINT_INK)
            lines += [(line, style, size * 1.2) for line in surface.wrap(text, room.width, style)]
        if sum(height for _, _, height in lines) <= room.height:
            break
    return lines


def _draw_lines(surface: Surface, area: Box, lines: list[_TextLine]) -> None:
    y = area.y
    for index, (text, style, height) in enumerate(lines):
        y += height
        is_cut = index + 1 < len(lines) and y + lines[index + 1][2] > area.bottom + 0.01
        surface.text(Box(area.x, y - style.size * 1.2, area.width, style.size * 1.2), text + " …" * is_cut, style)
        if is_cut:
            break
