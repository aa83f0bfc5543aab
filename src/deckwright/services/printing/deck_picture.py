"""A whole deck as one picture, for sharing."""

from collections.abc import Callable, Sequence
from math import ceil

from deckwright.engine.errors import InputError
from deckwright.services.printing import MOST_TILES, TILE_WIDTH
from deckwright.services.printing.contents import PrintedCard, PrintedSection
from deckwright.services.printing.face import CARD_HEIGHT, CARD_WIDTH, draw_face
from deckwright.services.printing.surface import INK, Box, PictureSurface, Style

_TILE_HEIGHT = round(TILE_WIDTH * CARD_HEIGHT / CARD_WIDTH)
_GAP, _MARGIN, _HEADER, _SECTION_HEADING, _FOOTER = 18, 44, 132, 52, 40
_BADGE_ROOM = 22  # the count hangs below its card, where it hides nothing
_BACKGROUND, _LIGHT, _DIM = "#171a21", "#f3f5f9", "#a3abbb"


def draw_deck_picture(
    name: str, subtitle: str, sections: Sequence[PrintedSection], picture_of: Callable[[str], bytes | None]
) -> bytes:
    sections = [section for section in sections if section.cards]
    tiles = sum(len(section.cards) for section in sections)
    if tiles > MOST_TILES:
        raise InputError(f"A deck picture shows at most {MOST_TILES} different cards, and this deck has {tiles}.")
    # The width that leaves the fewest empty places.
    columns = min(range(6, 11), key=lambda each: each * sum(ceil(len(part.cards) / each) for part in sections))
    step_x, step_y = TILE_WIDTH + _GAP, _TILE_HEIGHT + _GAP + _BADGE_ROOM
    heights = [_SECTION_HEADING + ceil(len(section.cards) / columns) * step_y for section in sections]
    width, height = 2 * _MARGIN + columns * step_x - _GAP, _HEADER + sum(heights) + _FOOTER
    surface = PictureSurface(width, height, _BACKGROUND, scale=2 if tiles <= 60 else 1)
    room = width - 2 * _MARGIN
    surface.text(Box(_MARGIN, 32, room, 56), name, Style(44, True, _LIGHT))
    surface.text(Box(_MARGIN, 90, room, 32), subtitle, Style(21, color=_DIM))
    top = _HEADER
    for section, section_height in zip(sections, heights, strict=True):
        surface.text(Box(_MARGIN, top + 8, room, 34), f"{section.title} · {section.size}", Style(23, True, _LIGHT))
        for index, card in enumerate(section.cards):
            row, column = divmod(index, columns)
            box = Box(_MARGIN + column * step_x, top + _SECTION_HEADING + row * step_y, TILE_WIDTH, _TILE_HEIGHT)
            _draw_tile(surface, box, card, picture_of(card.printing))
        top += section_height
    surface.text(Box(_MARGIN, height - _FOOTER - 4, room, 28), "Made with Deckwright", Style(16, color=_DIM), "right")
    return surface.png()


def _draw_tile(surface: PictureSurface, box: Box, card: PrintedCard, picture: bytes | None) -> None:
    if picture:
        surface.picture(box, picture)
    else:
        draw_face(surface, box, card, small=True)
    badge = Box(box.x + (box.width - 62) / 2, box.bottom - 5, 62, 32)
    surface.fill(badge.inset(-2), _LIGHT, 18)
    surface.fill(badge, INK, 16)
    surface.text(badge.inset(5), f"×{card.copies}", Style(23, True, _LIGHT), "centre")
