"""The text forms that a deck of any game can take."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from deckwright.engine.card import CardPool, card_number, natural_key
from deckwright.engine.deck import MAIN, Deck
from deckwright.engine.deck_io.formats import Export
from deckwright.engine.deck_io.lookup import Lookup
from deckwright.engine.deck_io.own_json import write_json
from deckwright.engine.deck_io.text_lists import parse_list
from deckwright.engine.game import Game

# digimoncard.app takes the last bare number for the count, and the other signs would end a name or start a comment.
_CONFUSING_NAME = re.compile(r"(^|\s)[0-9]+($|\s)|//|#|[0-9]-[0-9]", re.IGNORECASE)


def exports(game: Game) -> list[Export]:
    return [
        Export("text", "Text list", ".txt", partial(_write_text, game), omitted_from_lists),
        *game.formats.exports,
        Export("json", "Deckwright JSON", ".json", lambda deck, _: write_json(deck), lambda _: []),
    ]


def omitted_from_lists(deck: Deck) -> list[str]:
    has_printings = any(printing != card_number(printing) for _, printing, _ in deck.entries())
    return ["the choice of printings"] * has_printings + ["the maybe list"] * bool(deck.maybe) + omitted_details(deck)


def omitted_details(deck: Deck) -> list[str]:
    return ["notes"] * bool(deck.notes) + ["tags"] * bool(deck.tags or deck.card_tags)


def by_number(deck: Deck) -> Iterator[tuple[str, str, int]]:
    """Each (section, card number, count), with the main deck first and printings together."""
    for section in sorted(deck.sections, key=lambda section: section != MAIN):
        copies = deck.copies(section)
        for number in sorted(copies, key=natural_key):
            yield section, number, copies[number]


def card_lines(deck: Deck, pool: CardPool[Any], line: Callable[[int, str, str], str]) -> list[str]:
    """A `line(count, name, number)` for each card.

    Some importers rename the deck at every `//` line, so a section is headed only if its cards cannot file themselves.
    """
    needs_heading = {section for section, number, _ in by_number(deck) if section != MAIN and number not in pool}
    lines = []
    for section, number, count in by_number(deck):
        if section in needs_heading:
            needs_heading.remove(section)
            lines.append(f"// {section.title()}")
        card = pool.get(number)
        name = card.name if card and not _CONFUSING_NAME.search(card.name) else ""
        lines.append(" ".join(line(count, name, number).split()))
    return lines


def _write_text(game: Game, deck: Deck, pool: CardPool[Any]) -> str:
    lines = card_lines(deck, pool, lambda count, name, number: f"{count} {name} {number}")
    if name := " ".join(deck.name.split()):
        # A deck called "Side" must not read back as a heading.
        reads_back = parse_list(f"// {name}", Lookup(game, pool)).details.name == name
        lines.insert(0, f"// {name}" if reads_back else f"// Name: {name}")
    return "".join(line + "\n" for line in lines)
