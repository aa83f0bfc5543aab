"""Official questions and answers. Both sources map a card number to a list of them."""

import re
from typing import Any

from deckwright.engine.card_rules import CardList, Ruling
from deckwright.games.digimon.card import DigimonCard
from deckwright.games.digimon.sources import values

APP_RULINGS = "digimoncard.app-rulings"
AEGIS_RULINGS = "aegis-rulings"
_MARKS = re.compile(r"^[QA]:\s*|(?:\s?\[\d+\]){1,9}$")  # the leading letter and trailing footnote numbers


def read_rulings(content: dict[str, Any]) -> CardList[DigimonCard] | None:
    """The rulings, or None if this is some other JSON object."""
    rulings: dict[str, list[Ruling]] = {}
    source = APP_RULINGS
    for number, rows in content.items():
        for row in rows if isinstance(rows, list) else ():
            if not isinstance(row, dict) or "question" not in row:
                continue
            if "qno" in row:
                source = AEGIS_RULINGS
            question, answer = (_MARKS.sub("", values.text(row.get(key))) for key in ("question", "answer"))
            reference = ", ".join(part for key in ("qno", "date") if (part := values.text(row.get(key))))
            known = rulings.setdefault(values.text(number), [])
            if all(question != ruling.question for ruling in known):
                known.append(Ruling(question, answer, reference))
    return CardList(source, rulings=rulings) if rulings else None
