"""What a Digimon card's drawn face shows."""

from deckwright.engine.game import Game
from deckwright.games.digimon.card import DUAL, EGG, OPTION, TAMER, DigimonCard
from deckwright.ui import theme
from deckwright.ui.card_face import Face, Token, rules_text
from deckwright.ui.sprites import Shape

_SHAPES = {EGG: Shape.EGG, TAMER: Shape.PERSON, OPTION: Shape.GLYPH}


def digimon_face(game: Game, card: DigimonCard) -> Face:
    kind = {EGG: "Egg", DUAL: "Dual"}.get(card.category, card.category)
    return Face(
        name=card.name,
        number=card.number,
        colors=tuple(map(theme.card_color, card.colors or ("",))),
        shape=_SHAPES.get(card.category, Shape.CREATURE),
        growth=((card.level or 5) - 2) / 5,
        corner="" if card.cost is None else str(card.cost),
        headline=f"{card.dp} DP" if card.dp is not None else "",
        kind=kind if card.level is None else f"Lv.{card.level}",
        mark="ACE" if card.overflow else kind if card.category in (EGG, DUAL) and card.level else "",
        tokens=tuple(Token(str(circle.cost), theme.card_color(circle.color)) for circle in card.digivolve_costs[:3]),
        text=lambda: rules_text(game, card),
    )
