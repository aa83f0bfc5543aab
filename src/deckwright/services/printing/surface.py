"""Something to draw on, so that one card face serves both pictures and PDFs. The origin is at the top left."""

import io
import re
import unicodedata
from abc import ABC, abstractmethod
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw, ImageOps

from deckwright.services.printing.fonts import runs, text_width

INK, FAINT_INK, PAPER = "#16181d", "#5b6270", "#ffffff"
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_PLAIN_BRACKETS = str.maketrans("〈〉《》≪≫【】・", "<><><>[]·")


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def inset(self, margin: float) -> "Box":
        return Box(self.x + margin, self.y + margin, self.width - 2 * margin, self.height - 2 * margin)


class Style(NamedTuple):
    size: float
    bold: bool = False
    color: str = INK


class Surface(ABC):
    @abstractmethod
    def fill(self, box: Box, color: str, radius: float = 0) -> None: ...

    @abstractmethod
    def picture(self, box: Box, data: bytes) -> None: ...

    @abstractmethod
    def width(self, text: str, style: Style) -> float: ...

    @abstractmethod
    def _write(self, x: float, baseline: float, text: str, style: Style) -> None: ...

    def text(self, box: Box, text: str, style: Style, align: Literal["left", "centre", "right"] = "left") -> None:
        """One line, centred on the box's height. If it is too long it shrinks, and at last is cut with an ellipsis."""
        text = plain(text[:300])
        smallest = style.size * 0.4
        while (width := self.width(text, style)) > box.width and len(text) > 1:
            if style.size > smallest:
                style = style._replace(size=style.size * 0.95)
            else:
                text = text[: min(len(text) - 2, int(len(text) * box.width / width))] + "…"
        spare = {"left": 0, "centre": 0.5, "right": 1}[align] * (box.width - width)
        if text:
            self._write(box.x + spare, box.y + box.height / 2 + style.size * 0.36, text, style)

    def wrap(self, text: str, width: float, style: Style) -> list[str]:
        lines: list[str] = []
        space = self.width(" ", style)
        for paragraph in text.splitlines():
            used = width
            for word in re.findall(r"[^\s\u2e80-\uffff]+|\S{1,12}", plain(paragraph)):
                length = self.width(word, style)
                if used + space + length > width:
                    lines.append(word)
                    used = length
                else:
                    lines[-1] += " " + word
                    used += space + length
        return lines


class PictureSurface(Surface):
    """Measured in pixels. Pillow draws shapes with hard edges, so it draws larger and `png` scales down."""

    def __init__(self, width: int, height: int, color: str, scale: int = 2) -> None:
        self._scale = scale
        self._image = Image.new("RGB", (width * scale, height * scale), color)
        self._draw = ImageDraw.Draw(self._image)

    def fill(self, box: Box, color: str, radius: float = 0) -> None:
        corners = [round(each * self._scale) for each in (box.x, box.y, box.right, box.bottom)]
        self._draw.rounded_rectangle(corners, round(radius * self._scale), color)

    def picture(self, box: Box, data: bytes) -> None:
        x, y, width, height = (round(each * self._scale) for each in box)
        mask = Image.new("L", (width, height))
        ImageDraw.Draw(mask).rounded_rectangle((0, 0, width, height), width // 22, 255)
        self._image.paste(fitted(data, width, height, INK), (x, y), mask)

    def width(self, text: str, style: Style) -> float:
        return text_width(text, style.size * self._scale, style.bold) / self._scale

    def _write(self, x: float, baseline: float, text: str, style: Style) -> None:
        scaled = style._replace(size=style.size * self._scale)
        draw_text(self._draw, x * self._scale, baseline * self._scale, text, scaled)

    def png(self) -> bytes:
        self._image.reduce(self._scale).save(buffer := io.BytesIO(), "PNG")
        return buffer.getvalue()


def draw_text(draw: ImageDraw.ImageDraw, x: float, baseline: float, text: str, style: Style) -> None:
    for run, font in runs(text, style.size, style.bold):
        draw.text((x, baseline), run, style.color, font, anchor="ls")
        x += font.getlength(run)


def fitted(data: bytes, width: int, height: int, background: str = PAPER) -> Image.Image:
    """A picture cropped to this shape, with no transparency."""
    with Image.open(io.BytesIO(data)) as opened:
        image = ImageOps.fit(ImageOps.exif_transpose(opened).convert("RGBA"), (width, height))
    return Image.alpha_composite(Image.new("RGBA", image.size, background), image).convert("RGB")


def plain(text: str) -> str:
    """Card text uses full-width brackets, which Latin fonts lack."""
    text = _CONTROLS.sub(" ", unicodedata.normalize("NFKC", text)).translate(_PLAIN_BRACKETS)
    return text.strip()
