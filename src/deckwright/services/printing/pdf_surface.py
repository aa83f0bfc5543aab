"""A PDF to draw on, measured in millimetres."""

import io

from PIL import Image, ImageDraw
from reportlab.lib.colors import HexColor
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from deckwright.services.printing import Paper
from deckwright.services.printing.fonts import text_width
from deckwright.services.printing.surface import Box, Style, Surface, draw_text, fitted, plain

_PICTURE_DOTS_PER_MM = 12  # about 300 dpi
_TEXT_PIXELS = 80


class PdfSurface(Surface):
    """Western text is set in Helvetica, which every viewer has. Other scripts are drawn in, so they print anywhere."""

    def __init__(self, paper: Paper, title: str) -> None:
        self.page = Box(0, 0, *paper.millimetres)
        self._buffer = io.BytesIO()
        self._canvas = Canvas(self._buffer, pagesize=(self.page.width * mm, self.page.height * mm), pageCompression=1)
        self._canvas.setTitle(plain(title))
        self._canvas.setAuthor("")
        self._canvas.setCreator("Deckwright")
        self._canvas.setViewerPreference("PrintScaling", "None")
        self._pictures: dict[bytes, ImageReader] = {}

    def fill(self, box: Box, color: str, radius: float = 0) -> None:
        self._canvas.setFillColor(HexColor(color))
        if radius:
            self._canvas.roundRect(*self._points(box), radius * mm, stroke=0, fill=1)
        else:
            self._canvas.rect(*self._points(box), stroke=0, fill=1)

    def picture(self, box: Box, data: bytes) -> None:
        if data not in self._pictures:
            image = fitted(data, round(box.width * _PICTURE_DOTS_PER_MM), round(box.height * _PICTURE_DOTS_PER_MM))
            image.save(jpeg := io.BytesIO(), "JPEG", quality=90)
            self._pictures[data] = ImageReader(jpeg)
        self._canvas.drawImage(self._pictures[data], *self._points(box))

    def width(self, text: str, style: Style) -> float:
        if _is_western(text):
            return float(stringWidth(text, _font_name(style), style.size))
        return text_width(text, _TEXT_PIXELS, style.bold) * style.size / _TEXT_PIXELS

    def _write(self, x: float, baseline: float, text: str, style: Style) -> None:
        if _is_western(text):
            self._canvas.setFillColor(HexColor(style.color))
            self._canvas.setFont(_font_name(style), style.size * mm)
            self._canvas.drawString(x * mm, (self.page.height - baseline) * mm, text)
            return
        size = (round(text_width(text, _TEXT_PIXELS, style.bold)) + 1, round(_TEXT_PIXELS * 1.4))
        ink, coverage = Image.new("RGB", size, style.color), Image.new("L", size)
        draw_text(ImageDraw.Draw(coverage), 0, _TEXT_PIXELS, text, Style(_TEXT_PIXELS, style.bold, "white"))
        ink.putalpha(coverage)
        box = Box(x, baseline - style.size, size[0] * style.size / _TEXT_PIXELS, style.size * 1.4)
        self._canvas.drawImage(ImageReader(ink), *self._points(box), mask="auto")

    def end_page(self) -> None:
        self._canvas.showPage()

    def pdf(self) -> bytes:
        self._canvas.save()
        return self._buffer.getvalue()

    def _points(self, box: Box) -> tuple[float, float, float, float]:
        return box.x * mm, (self.page.height - box.bottom) * mm, box.width * mm, box.height * mm


def _is_western(text: str) -> bool:
    return len(text.encode("cp1252", errors="ignore")) == len(text)


def _font_name(style: Style) -> str:
    return "Helvetica-Bold" if style.bold else "Helvetica"
