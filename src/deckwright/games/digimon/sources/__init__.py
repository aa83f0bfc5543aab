"""Reads the public card lists and rulings, telling their formats apart by content."""

from collections.abc import Callable
from typing import Any

from deckwright.engine.card_rules import CardList, Source
from deckwright.engine.errors import InputError
from deckwright.engine.text import decode, parse_json
from deckwright.games.digimon.card import DigimonCard
from deckwright.games.digimon.sources import aegis, digimoncard_app
from deckwright.games.digimon.sources.rulings import AEGIS_RULINGS, APP_RULINGS, read_rulings

_APP_FILES = "https://raw.githubusercontent.com/TakaOtaku/Digimon-Card-App/main/src/assets/cardlists"
_AEGIS_FILES = "https://raw.githubusercontent.com/vinicius3333/aegis-digimon-tcg/main"
_APP_CREDIT = "digimoncard.app (TakaOtaku/Digimon-Card-App), from the community wiki"
_AEGIS_CREDIT = "aegis (vinicius3333/aegis-digimon-tcg)"

SOURCES = (
    Source(digimoncard_app.SOURCE, "digimoncard.app cards", f"{_APP_FILES}/DigimonCards.json", _APP_CREDIT),
    Source(aegis.SOURCE, "aegis cards", f"{_AEGIS_FILES}/packages/shared/src/cards/data/cards.json", _AEGIS_CREDIT),
    Source(APP_RULINGS, "digimoncard.app rulings", f"{_APP_FILES}/Rulings.json", _APP_CREDIT, "rulings"),
    Source(AEGIS_RULINGS, "aegis rulings", f"{_AEGIS_FILES}/data/kb/qa.json", _AEGIS_CREDIT, "rulings"),
)


def read_list(data: bytes) -> CardList[DigimonCard]:
    text = decode(data)
    if text.lstrip().startswith("<"):
        raise InputError("This is a web page, not a card list.")
    content = parse_json(text, "The card list")
    if isinstance(content, dict) and (rulings := read_rulings(content)):
        return rulings
    if content == []:
        raise InputError("The card list holds no cards.")
    records = [record for record in content if isinstance(record, dict)] if isinstance(content, list) else []
    if any("cardType" in record for record in records):
        return _read_records(digimoncard_app.SOURCE, content, "id", digimoncard_app.read_card)
    if any("cardId" in record and "kinds" in record for record in records):
        return _read_records(aegis.SOURCE, content, "cardId", aegis.read_card)
    raise InputError("This is not a card list from digimoncard.app (DigimonCards.json) or aegis (cards.json).")


def _read_records(
    source: str, records: list[Any], id_key: str, read_card: Callable[[dict[str, Any]], DigimonCard | None]
) -> CardList[DigimonCard]:
    cards: dict[str, DigimonCard] = {}
    faults = []
    placeholders = 0
    for position, record in enumerate(records, 1):
        if not isinstance(record, dict):
            faults.append(f"Record {position} is not a card.")
            continue
        try:
            card = read_card(record)
        except InputError as error:
            faults.append(f"Record {position} ({str(record.get(id_key, 'no number'))[:30]}): {error}")
            continue
        if card is None:
            placeholders += 1
        else:
            cards.setdefault(card.number, card)
    if not cards:
        raise InputError(" ".join(["The card list holds no usable cards.", *faults[:1]]))
    # A few bad records are normal in community data. This many mean that the format has changed.
    if len(faults) > len(cards):
        raise InputError(f"Most of the card list cannot be read. {faults[0]}")
    return CardList(source, list(cards.values()), placeholders=placeholders, faults=faults)
