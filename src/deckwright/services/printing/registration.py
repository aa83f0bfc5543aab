"""The deck list that a player hands in at a tournament."""

from collections import Counter
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from deckwright.engine.card import card_number
from deckwright.engine.text import counted
from deckwright.services.printing import Entrant, Paper
from deckwright.services.printing.contents import PrintedSection
from deckwright.services.printing.pdf_surface import PdfSurface
from deckwright.services.printing.surface import FAINT_INK, INK, Box, Style

_MARGIN, _HEADER, _FOOTER = 15, 50, 14
_ROW_HEIGHTS = (5.0, 7.5)
_SPARE_ROWS = 2  # in each section, for late changes
_COLUMNS = (("Copies", 0.0, 0.1), ("Card number", 0.1, 0.2), ("Name", 0.3, 0.46), ("Group", 0.76, 0.24))
_RULE, _BAND = "#b9bec8", "#e8eaef"


class _Row(NamedTuple):
    cells: Sequence[str] = ()
    section: PrintedSection | None = None  # set on the band that opens it
    is_heading: bool = False


def draw_registration(
    name: str, subtitle: str, sections: Sequence[PrintedSection], paper: Paper, entrant: Entrant
) -> bytes:
    surface = PdfSurface(paper, f"{name} registration sheet")
    area = surface.page.inset(_MARGIN)
    rows = [row for section in sections for row in _rows(section)]
    room = area.height - _HEADER - _FOOTER
    height = min(max(room / len(rows), _ROW_HEIGHTS[0]), _ROW_HEIGHTS[1])
    per_page = int(room / height + 0.001)
    pages = ceil(len(rows) / per_page)
    for page in range(pages):
        _draw_header(surface, area, name, subtitle, entrant)
        for index, row in enumerate(rows[page * per_page : (page + 1) * per_page]):
            _draw_row(surface, Box(area.x, area.y + _HEADER + index * height, area.width, height), row)
        _draw_field(surface, Box(area.x, area.bottom - 10, area.width * 0.6, 10), "Signature", "")
        place = Box(area.x, area.bottom - 4, area.width, 4)
        surface.text(place, f"Page {page + 1} of {pages}", Style(2.8, color=FAINT_INK), "right")
        surface.end_page()
    return surface.pdf()


def _rows(section: PrintedSection) -> list[_Row]:
    copies: Counter[tuple[str, str, str]] = Counter()  # a judge counts card numbers, whatever their printings
    for card in section.cards:
        copies[card_number(card.printing), card.name * bool(card.category), card.group.title] += card.copies
    cards = [_Row((str(count), *card)) for card, count in copies.items()]
    heading = _Row([title for title, _, _ in _COLUMNS], is_heading=True)
    return [_Row(section=section), heading, *cards, *[_Row()] * _SPARE_ROWS]


def _draw_header(surface: PdfSurface, area: Box, name: str, subtitle: str, entrant: Entrant) -> None:
    surface.text(Box(area.x, area.y, area.width / 2, 8), "Deck registration", Style(6.5, bold=True))
    surface.text(Box(area.x + area.width / 2, area.y, area.width / 2, 8), subtitle, Style(3.6), "right")
    left, right = area.width * 0.6, area.width * 0.36
    pairs = (
        (("Player", entrant.player), ("Player ID", entrant.player_id)),
        (("Event", entrant.event), ("Date", entrant.date)),
        (("Deck", name), ("Table", "")),
    )
    for index, (first, second) in enumerate(pairs):
        y = area.y + 11 + index * 11.5
        _draw_field(surface, Box(area.x, y, left, 10), *first)
        _draw_field(surface, Box(area.right - right, y, right, 10), *second)


def _draw_field(surface: PdfSurface, box: Box, title: str, value: str) -> None:
    line = Box(box.x, box.bottom - 6, 18, 6)
    surface.text(line, title, Style(3, color=FAINT_INK))
    surface.text(Box(line.right, line.y, box.width - line.width, 6), value, Style(4))
    surface.fill(Box(box.x, box.bottom, box.width, 0.2), INK)


def _draw_row(surface: PdfSurface, box: Box, row: _Row) -> None:
    if row.section:
        surface.fill(box, _BAND)
        inner = Box(box.x + 2, box.y, box.width - 4, box.height)
        surface.text(inner, row.section.title, Style(3.7, bold=True))
        surface.text(inner, counted(row.section.size, "card"), Style(3.7, bold=True), "right")
        return
    style = Style(2.8, True, FAINT_INK) if row.is_heading else Style(3.5)
    for cell, (_, start, share) in zip(row.cells, _COLUMNS, strict=False):
        surface.text(Box(box.x + start * box.width + 2, box.y, share * box.width - 4, box.height), cell, style)
    surface.fill(Box(box.x, box.bottom - 0.15, box.width, 0.15), _RULE)
