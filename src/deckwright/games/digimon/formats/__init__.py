"""The deck formats of Digimon's sites and simulators."""

from types import MappingProxyType

from deckwright.engine.deck_io.formats import DeckFormats, id_pattern
from deckwright.engine.deck_io.lookup import GROUP, Lookup
from deckwright.engine.deck_io.reading import DeckReading
from deckwright.games.digimon.formats.cockatrice import parse_cockatrice
from deckwright.games.digimon.formats.exports import EXPORTS
from deckwright.games.digimon.formats.links import parse_links
from deckwright.games.digimon.formats.site_json import parse_site_json
from deckwright.games.digimon.legality import EGGS


class DigimonFormats(DeckFormats):
    card_id = id_pattern(r"[a-z]{1,3}[0-9]{0,2}-[0-9]{2,3}")
    section_words = MappingProxyType(
        dict.fromkeys(("egg", "digiegg", "eggdeck", "digitama", "lv2", "デジタマ", "デジタマデッキ"), EGGS)
        | dict.fromkeys(("digimon", "digi", "tamer", "option", "dual", "デジモン", "テイマー", "オプション"), GROUP)
        | dict.fromkeys(("rookie", "champion", "ultimate", "mega", "メインデッキ"), GROUP)
    )
    exports = EXPORTS

    def parse_text(self, text: str, lookup: Lookup) -> list[DeckReading] | None:
        return parse_cockatrice(text, lookup) or parse_links(text, lookup)

    def parse_json(self, data: object, lookup: Lookup) -> list[DeckReading] | None:
        return parse_site_json(data, lookup)
