"""digimoncard.app's `DigimonCards.json`, in which every value is a string."""

import re
from typing import Any

from deckwright.engine.card import Printing, card_number
from deckwright.engine.errors import InputError
from deckwright.games.digimon.card import CATEGORIES, DUAL, OPTION, DigimonCard, DigivolveCost, Wording
from deckwright.games.digimon.sources import values

SOURCE = "digimoncard.app"
_REQUIREMENT_KEYS = ("specialDigivolve", "dnaDigivolve", "burstDigivolve", "digiXros", "assembly")
_PHANTOM = "ST25-15"  # in the file, but the site itself leaves it out
_OVERFLOW = re.compile(r"[0-9]{1,2}")


def read_card(record: dict[str, Any]) -> DigimonCard | None:
    """The card, or None for a placeholder."""
    names = record.get("name")
    if not isinstance(names, dict):
        names = {"english": names}
    name = values.name(names.get("english"))
    category = values.term(record.get("cardType"), CATEGORIES)
    if category not in CATEGORIES or name.startswith("[[") or record.get("id") == _PHANTOM:
        return None
    if not name:
        raise InputError("it has no name.")
    number = values.card_number(record.get("cardNumber") or record.get("id"))
    name, _, option_name = name.partition("/") if category == DUAL else (name, "", "")
    cost = values.number(record.get("playCost"), "cost")
    is_option = category in (OPTION, DUAL)
    overflow = _OVERFLOW.search(values.text(record.get("aceEffect")))
    alternates = _alternates(record, number)
    restrictions = record.get("restrictions")
    return DigimonCard(
        number=number,
        name=name.strip(),
        category=category,
        colors=values.colors(record.get("color")),
        rarity=values.text(record.get("rarity")).upper(),
        other_names=tuple(other for key in names if key != "english" and (other := values.name(names[key]))),
        product=values.name(record.get("notes")).lstrip("▹"),
        illustrator=_illustrator(record),
        alternates=alternates,
        level=values.number(record.get("cardLv"), "level"),
        play_cost=None if is_option else cost,
        use_cost=cost if is_option else None,
        dp=values.number(record.get("dp"), "DP"),
        digivolve_costs=_digivolve_costs(record),
        forms=values.parts(record.get("form")),
        attributes=values.parts(record.get("attribute")),
        types=values.parts(record.get("type")),
        overflow=int(overflow[0]) if overflow else None,
        link_dp=values.number(record.get("linkDP"), "link DP"),
        option_name=option_name.strip(),
        option_colors=values.colors(record.get("optionCardColourRequirement")) if category == DUAL else (),
        wording=_wording(record, category),
        source=SOURCE,
        restriction=values.text(restrictions.get("english")) if isinstance(restrictions, dict) else "",
        has_errata=any("-Errata" in printing.id for printing in alternates),
    )


def _wording(record: dict[str, Any], category: str) -> Wording:
    return Wording(
        effect=values.text(record.get("effect")),
        inherited=values.text(record.get("digivolveEffect")),
        security=values.text(record.get("securityEffect")),
        requirements="\n".join(line for key in _REQUIREMENT_KEYS if (line := values.text(record.get(key)))),
        rule=values.text(record.get("rule")),
        link_requirement=values.text(record.get("linkRequirement")),
        link_effect=values.text(record.get("linkEffect")),
        dual=values.text(record.get("dualEffect")) if category == DUAL else "",
        option_effect=values.text(record.get("optionCardEffect")) if category == DUAL else "",
    )


def _digivolve_costs(record: dict[str, Any]) -> tuple[DigivolveCost, ...]:
    return tuple(
        DigivolveCost(values.text(circle.get("color")), values.text(circle.get("level")), int(cost))
        for circle in values.records(record.get("digivolveCondition"), "digivolveCondition")
        if re.fullmatch("[0-9]{1,2}", cost := values.text(circle.get("cost")))
    )


def _alternates(record: dict[str, Any], number: str) -> tuple[Printing, ...]:
    printings: dict[str, Printing] = {}
    for row in values.records(record.get("AAs"), "AAs") + values.records(record.get("JAAs"), "JAAs"):
        printing_id = values.text(row.get("id"))
        # Broken rows lack the number. One printing sold in two products is listed twice.
        if printing_id != number and card_number(printing_id) == number:
            printing = Printing(
                printing_id, values.name(row.get("note")), values.name(row.get("type")), _illustrator(row)
            )
            printings.setdefault(printing_id, printing)
    return tuple(printings.values())


def _illustrator(record: dict[str, Any]) -> str:
    illustrator = values.name(record.get("illustrator"))
    return "" if illustrator in ("No Illustrator", "To be completed") else illustrator
