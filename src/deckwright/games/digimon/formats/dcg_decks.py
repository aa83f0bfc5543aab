"""Turns the contents of a DCG code into a deck, and back."""

import re
from collections.abc import Mapping
from dataclasses import replace

from deckwright.engine.card import card_number
from deckwright.engine.deck import MAIN, Deck
from deckwright.engine.deck_io.lookup import Lookup
from deckwright.engine.deck_io.reading import MAYBE, DeckReading, Line, card_line
from deckwright.games.digimon.formats.dcg_code import MOST_PARALLEL, Contents, Entry, decode_code, encode_code
from deckwright.games.digimon.legality import EGGS

_PARALLEL = re.compile(r"_P([0-9]{1,3})")


def parse_code(code: str, lookup: Lookup) -> DeckReading:
    contents = decode_code(code)
    lines: list[Line] = []
    for section, entries in ((EGGS, contents.eggs), (MAIN, contents.main), (MAYBE, contents.sideboard)):
        for entry in entries:
            printing = _printing(entry)
            lines.append(card_line(len(lines) + 1, f"{entry.copies} {printing}", printing, entry.copies, section))
    icon = contents.icon or ""
    details = replace(lookup.new_deck(contents.name), cover=icon if icon in lookup.pool else "")
    return DeckReading(f"DCG code, version {contents.version}", details, lines)


def write_code(deck: Deck) -> str:
    eggs, main, side = (_entries(cards) for cards in (deck.section(EGGS), deck.section(MAIN), deck.maybe))
    return encode_code(Contents(eggs=eggs, main=main, sideboard=side, name=deck.name, icon=card_number(deck.cover)))


def omitted_from_code(deck: Deck) -> list[str]:
    printings = [*(printing for _, printing, _ in deck.entries()), *deck.maybe]
    loses_printings = any(printing != _printing(_entry(printing, 1)) for printing in printings)
    loses_name = len(deck.name.encode(errors="replace")) > (55 if deck.cover else 63)
    return ["some printings"] * loses_printings + ["the end of the name"] * loses_name


def _printing(entry: Entry) -> str:
    return f"{entry.number}_P{entry.parallel}" if entry.parallel else entry.number


def _entry(printing: str, copies: int) -> Entry:
    parallel = int(match[1]) if (match := _PARALLEL.search(printing)) else 0
    return Entry(card_number(printing), parallel if parallel <= MOST_PARALLEL else 0, copies)


def _entries(cards: Mapping[str, int]) -> list[Entry]:
    return [_entry(printing, copies) for printing, copies in cards.items()]
