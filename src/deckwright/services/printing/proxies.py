"""Proxy sheets: nine true-size cards to a page, edge to edge, so that one cut parts two cards."""

from collections.abc import Callable, Sequence
from math import ceil

from deckwright.engine.errors import InputError
from deckwright.services.printing import PROXIES_PER_PAGE, Paper
from deckwright.services.printing.contents import PrintedCard
from deckwright.services.printing.face import CARD_HEIGHT, CARD_WIDTH, draw_face
from deckwright.services.printing.pdf_surface import PdfSurface
from deckwright.services.printing.surface import FAINT_INK, INK, PAPER, Box, Style

_ACROSS = 3
_MOST_PROXIES = 1_000
_HAIRLINE, _MARK = 0.12, 3.0


def draw_proxies(
    name: str, cards: Sequence[PrintedCard], paper: Paper, picture_of: Callable[[str], bytes | None]
) -> bytes:
    if sum(card.copies for card in cards) > _MOST_PROXIES:
        raise InputError(f"A proxy file holds at most {_MOST_PROXIES:,} cards.")
    surface = PdfSurface(paper, f"{name} proxies")
    width, height = _ACROSS * CARD_WIDTH, _ACROSS * CARD_HEIGHT
    grid = Box((surface.page.width - width) / 2, (surface.page.height - height) / 2, width, height)
    pictures = {card.printing: picture_of(card.printing) for card in cards}
    copies = [card for card in cards for _ in range(card.copies)]
    pages = ceil(len(copies) / PROXIES_PER_PAGE)
    for page in range(pages):
        for index, card in enumerate(copies[page * PROXIES_PER_PAGE : (page + 1) * PROXIES_PER_PAGE]):
            row, column = divmod(index, _ACROSS)
            box = Box(grid.x + column * CARD_WIDTH, grid.y + row * CARD_HEIGHT, CARD_WIDTH, CARD_HEIGHT)
            if picture := pictures[card.printing]:
                surface.picture(box, picture)
            else:
                draw_face(surface, box, card)
        _draw_cut_marks(surface, grid)
        notes = (name, f"Print at 100%: a card is {CARD_WIDTH} × {CARD_HEIGHT} mm", f"Page {page + 1} of {pages}")
        for column, note in enumerate(notes):
            place = Box(grid.x + column * CARD_WIDTH + 2, grid.bottom + 0.4, CARD_WIDTH - 4, _MARK)
            surface.text(place, note, Style(2.3, color=FAINT_INK), "centre")
        surface.end_page()
    return surface.pdf()


def _draw_cut_marks(surface: PdfSurface, grid: Box) -> None:
    for index in range(_ACROSS + 1):
        x, y = grid.x + index * CARD_WIDTH - _HAIRLINE / 2, grid.y + index * CARD_HEIGHT - _HAIRLINE / 2
        for top in (grid.y - _MARK, grid.bottom):
            surface.fill(Box(x, top, _HAIRLINE, _MARK), INK)
        for left in (grid.x - _MARK, grid.right):
            surface.fill(Box(left, y, _MARK, _HAIRLINE), INK)
        if 0 < index < _ACROSS:  # shows where two frames of one colour meet
            surface.fill(Box(x, grid.y, _HAIRLINE, grid.height), PAPER)
            surface.fill(Box(grid.x, y, grid.width, _HAIRLINE), PAPER)
