"""Turns cards into the form that the engine runs."""

from dataclasses import replace

from deckwright.games.digimon.card import EGG, OPTION, TAMER, DigimonCard
from deckwright.games.digimon.effects.tree import CompiledCard
from deckwright.games.digimon.play.ability import BUILT_IN, Ability, Face, Route, Test
from deckwright.games.digimon.play.standing import face_of


def _circle(color: str, level: str) -> Test:
    return lambda s, source, ref: str((face := face_of(s, ref)).level) == level and color in face.colors


def lower_card(card: DigimonCard, compiled: CompiledCard) -> Face:
    face = Face(
        card=card,
        names=(card.name.lower(),),
        colors=frozenset(card.colors),
        level=card.level,
        dp=card.dp,
        play_cost=card.play_cost,
        use_cost=card.use_cost,
        is_digimon=card.is_digimon,
        is_tamer=card.category == TAMER,
        is_option=card.is_option,
        is_egg=card.category == EGG,
        option_colors=frozenset(card.option_colors or card.colors),
        plain_routes=tuple(
            Route(n, c.cost, base=_circle(c.color, c.level)) for n, c in enumerate(card.digivolve_costs)
        ),
    )
    face.standing = replace(face, is_digimon=face.is_digimon or face.is_egg, is_option=card.category == OPTION)
    return face


def plain_token(key: str, card: DigimonCard) -> Face:
    return replace(lower_card(card, CompiledCard()), key=key, is_token=True)


def built_in_ability(key: str) -> Ability | None:
    return BUILT_IN.get(key)


def checksum(ability: Ability) -> int:
    return len(ability.code)
