"""The aegis project's `cards.json`, which writes "no cost" as -1 and "no DP" as 0."""

import re
from itertools import chain
from typing import Any

from deckwright.engine.errors import InputError
from deckwright.games.digimon.card import DIGIMON, DUAL, EGG, OPTION, TAMER, DigimonCard, DigivolveCost, Wording
from deckwright.games.digimon.sources import values

SOURCE = "aegis"
_BROKEN_ENTITY = re.compile(r"(?<=[A-Za-z])x([C-F][0-9A-F])")  # "CafxE9" is what is left of "Caf&#xE9;"
_CATEGORIES = {
    ("Digimon",): DIGIMON,
    ("DigiEgg",): EGG,
    ("Tamer",): TAMER,
    ("Option",): OPTION,
    ("Digimon", "Option"): DUAL,
}


def read_card(record: dict[str, Any]) -> DigimonCard | None:
    """The card, or None for a placeholder."""
    name = _BROKEN_ENTITY.sub(lambda code: chr(int(code[1], 16)), values.name(record.get("nameEn")))
    kinds = sorted(values.term(kind, chain(*_CATEGORIES)) for kind in values.parts(record.get("kinds")))
    category = _CATEGORIES.get(tuple(kinds))
    if category is None or name.startswith("[["):
        return None
    if not name:
        raise InputError("it has no name.")
    cost = values.number(record.get("playCost"), "cost")
    if cost is not None and cost < 0:
        cost = None
    dp = values.number(record.get("dp"), "DP")
    is_option, is_dual = category in (OPTION, DUAL), category == DUAL
    overflow = values.number(record.get("overflowMemory"), "Overflow")
    japanese = values.name(record.get("nameJp"))
    return DigimonCard(
        number=values.card_number(record.get("cardId")),
        name=name,
        category=category,
        colors=values.colors(record.get("colors")),
        rarity=values.text(record.get("rarity")).upper(),
        other_names=(japanese,) if japanese else (),
        level=values.number(record.get("level"), "level"),
        play_cost=None if is_option else cost,
        use_cost=cost if is_option else None,
        # Every Digimon card prints its DP, so only there is 0 a real value.
        dp=dp if category in (DIGIMON, DUAL) else dp or None,
        digivolve_costs=_digivolve_costs(record),
        forms=values.parts(record.get("forms")),
        attributes=values.parts(record.get("attributes")),
        types=values.parts(record.get("types")),
        overflow=abs(overflow) if overflow else None,
        link_dp=values.number(record.get("linkDp"), "link DP"),
        # `dualEffect` names the Option half, and holds stray values on other cards.
        option_name=values.name(record.get("dualEffect")) if is_dual else "",
        option_colors=values.colors(record.get("optionColorRequirements")) if is_dual else (),
        wording=Wording(
            effect=values.text(record.get("effectText")),
            inherited=values.text(record.get("inheritedEffectText")),
            security=values.text(record.get("securityEffectText")),
            link_requirement=values.text(record.get("linkRequirement")),
            link_effect=values.text(record.get("linkEffect")),
            option_effect=values.text(record.get("optionEffect")) if is_dual else "",
        ),
        source=SOURCE,
        has_errata=values.text(record.get("imageId")).endswith("-Errata"),
    )


def _digivolve_costs(record: dict[str, Any]) -> tuple[DigivolveCost, ...]:
    return tuple(
        DigivolveCost(values.text(circle.get("color")), values.text(circle.get("level")), cost)
        for circle in values.records(record.get("evoCosts"), "evoCosts")
        if (cost := values.number(circle.get("memoryCost"), "digivolution cost")) is not None
    )
