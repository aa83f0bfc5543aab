"""Reads Cockatrice's XML deck files."""

import re
from dataclasses import replace
from xml.etree.ElementTree import Element, ParseError

from deckwright.engine.deck import MAIN
from deckwright.engine.deck_io.lookup import Lookup
from deckwright.engine.deck_io.reading import MAYBE, DeckReading, Line, card_line, check_length
from deckwright.engine.errors import InputError
from deckwright.engine.spreadsheet import whole_number
from deckwright.games.digimon.legality import EGGS

_XML_START = re.compile(r"<(\?xml|!doctype|!--|cockatrice|html)", re.IGNORECASE)
_MOST_EGGS = 5


def parse_cockatrice(text: str, lookup: Lookup) -> list[DeckReading] | None:
    if not _XML_START.match(text):
        return None
    if "<cockatrice_deck" not in text:
        raise InputError("This is a web page or other XML, not a Cockatrice deck. Use the deck's text export.")
    check_length(text.count("<") // 2)
    from defusedxml import DefusedXmlException, ElementTree

    try:
        root = ElementTree.fromstring(text)
    except ParseError as error:
        raise InputError(f"The Cockatrice deck is not valid XML: {error}.") from error
    except DefusedXmlException as error:
        raise InputError("The Cockatrice deck defines XML entities, which a deck has no use for.") from error
    lines: list[Line] = []
    for zone in root.findall("zone"):
        cards = [_line(number, card, lookup) for number, card in enumerate(zone.findall("card"), len(lines) + 1)]
        lines += cards if zone.get("name", MAIN) == MAIN else _outside_main(cards, zone.get("name") == "side", lookup)
    details = lookup.new_deck(root.findtext("deckname", ""), root.findtext("comments", "").strip())
    return [DeckReading("Cockatrice", details, lines)]


def _line(number: int, card: Element, lookup: Lookup) -> Line:
    count, name, serial = (card.get(key, "")[:200] for key in ("number", "name", "collectorNumber"))
    in_name = [] if lookup.named(name) else [match[0] for match in lookup.find_ids(name)]
    printing = lookup.whole_id(serial) or lookup.whole_id(f"{card.get('setShortName', '')}-{serial}")
    text = f"{count} {name} {serial}".strip()
    return card_line(number, text, printing or "".join(in_name[-1:]), whole_number(count), name=name)


def _outside_main(lines: list[Line], is_side: bool, lookup: Lookup) -> list[Line]:
    """Cockatrice has no egg deck, so players keep eggs in the side zone. Whatever else is there is a maybe."""
    homes = [lookup.own_section(line.printing) for line in lines]
    all_eggs = is_side and MAIN not in homes and sum(line.count for line in lines) <= _MOST_EGGS
    return [
        replace(line, section=EGGS if all_eggs or home == EGGS else MAYBE)
        for line, home in zip(lines, homes, strict=True)
    ]
