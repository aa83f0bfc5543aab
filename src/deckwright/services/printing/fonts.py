"""The bundled font, and a system font for the scripts that it lacks."""

from functools import cache, lru_cache
from itertools import groupby

from PIL import ImageFont

from deckwright.engine.bundled import resource

# Pillow finds these by name in the system's font folders: Linux, then Windows, then macOS.
_FALLBACKS = (
    "NotoSansCJK-Regular.ttc",
    "NotoSansCJKjp-Regular.otf",
    "NotoSansJP-Regular.ttf",
    "DroidSansFallbackFull.ttf",
    "ipag.ttf",
    "wqy-microhei.ttc",
    "YuGothM.ttc",
    "meiryo.ttc",
    "msgothic.ttc",
    "Hiragino Sans GB.ttc",
    "Arial Unicode.ttf",
)
_FIRST_EAST_ASIAN = "\u2e80"


def runs(text: str, size: float, bold: bool) -> list[tuple[str, ImageFont.FreeTypeFont]]:
    """The text in pieces, each with a font that has its letters."""
    main = str(resource(f"fonts/Inter-{'Bold' if bold else 'Regular'}.otf"))
    return [
        ("".join(letters), _font((is_east_asian and _fallback()) or main, round(size, 1)))
        for is_east_asian, letters in groupby(text, lambda letter: letter >= _FIRST_EAST_ASIAN)
    ]


def text_width(text: str, size: float, bold: bool) -> float:
    return sum(font.getlength(run) for run, font in runs(text, size, bold))


@lru_cache(maxsize=64)
def _font(path: str, size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _fallback() -> str:
    for name in _FALLBACKS:
        try:
            return str(ImageFont.truetype(name).path)
        except OSError:
            continue
    return ""
