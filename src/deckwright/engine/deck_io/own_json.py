"""Deckwright's own deck file, which loses nothing, and its plain cousin: an object of sections."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from deckwright.engine.deck import Deck
from deckwright.engine.deck_io.lookup import Lookup
from deckwright.engine.deck_io.reading import MAYBE, DeckReading, Line, card_line, check_length
from deckwright.engine.errors import InputError
from deckwright.engine.spreadsheet import whole_number

VERSION = 1
SOURCE = "Deckwright JSON"
_LONGEST_ID = 100
_TERMINAL_CODES = re.compile(r"[\x7f-\x9f]")


class OtherGameError(InputError):
    """The file says that its deck is for another game."""


def write_json(deck: Deck) -> str:
    text = json.dumps({"deckwright": "deck", "version": VERSION, **deck.to_data()}, ensure_ascii=False, indent=2)
    return _TERMINAL_CODES.sub(lambda match: f"\\u{ord(match[0]):04x}", text) + "\n"


def parse_own_json(data: object, lookup: Lookup) -> list[DeckReading] | None:
    """One such object or an array of them; `None` for any other JSON."""
    records: list[Any] = data if isinstance(data, list) else [data]
    if not records or not all(isinstance(record, dict) and _is_deck(record, lookup) for record in records):
        return None
    check_length(len(records))
    return [_parse(record, lookup) for record in records]


def text_of(value: object) -> str:
    """A JSON string that is safe to store and print: an escape can make half a surrogate pair."""
    return value.encode("utf-8", "replace").decode() if isinstance(value, str) else ""


def count_of(value: object) -> object:
    """A JSON count, which some programs write as `"4"` or `4.0`."""
    return whole_number(str(value)) if isinstance(value, str | float) else value


def _is_deck(record: Mapping[str, Any], lookup: Lookup) -> bool:
    keys = ("sections", *(section.id for section in lookup.game.decks.sections))
    return "deckwright" in record or any(isinstance(record.get(key), dict) for key in keys)


def _parse(record: Mapping[str, Any], lookup: Lookup) -> DeckReading:
    game = lookup.game
    if is_own := "deckwright" in record:
        _check_version(record)
    if record.get("game", game.id) != game.id:
        raise OtherGameError(f'This deck is for the game "{text_of(record["game"])[:40]}", not {game.title}.')
    known = [section.id for section in game.decks.sections]
    if "sections" in record:
        sections = dict(_field(record, "sections", dict))
    else:
        sections = {key: record[key] for key in known if key in record}
    if strange := [key for key in sections if key not in known]:
        raise InputError(f'{game.title} has no deck section "{text_of(strange[0])[:40]}". It has {", ".join(known)}.')
    side = next((key for key in (MAYBE, "side", "sideboard") if key in record), MAYBE)
    sections[MAYBE] = _field(record, side, dict)
    lines: list[Line] = []
    for section in sections:
        cards = _field(sections, section, dict)
        check_length(len(lines) + len(cards))
        for key, count in cards.items():
            printing = text_of(key)[: _LONGEST_ID + 1]
            text = f"{printing}: {json.dumps(count)[:40] if not isinstance(count, dict | list) else '…'}"
            is_id = printing.strip() and len(printing) <= _LONGEST_ID and (is_own or not lookup.named(printing))
            lines.append(card_line(len(lines) + 1, text, printing if is_id else "", count_of(count), section, printing))
    details = _details(record, lookup)
    remarks: tuple[str, ...] = ()
    if details.format not in ("", *(each.id for each in game.decks.formats)):
        remarks = (f'{game.title} has no format "{details.format[:40]}", so the default applies.',)
        details = replace(details, format="")
    return DeckReading(SOURCE if is_own else "JSON", details, lines, keeps_sections=True, remarks=remarks)


def _check_version(record: Mapping[str, Any]) -> None:
    if record["deckwright"] != "deck":
        raise InputError(f'This is a Deckwright "{text_of(record["deckwright"])[:40]}" file, not a deck.')
    version = record.get("version")
    if not isinstance(version, int) or version < 1:
        raise InputError('The deck file has no valid "version".')
    if version > VERSION:
        raise InputError(f"The deck file has format version {version}, from a newer Deckwright. Update to open it.")


def _details(record: Mapping[str, Any], lookup: Lookup) -> Deck:
    name, format_id, notes, cover = (text_of(_field(record, key, str)) for key in ("name", "format", "notes", "cover"))
    card_tags = _field(record, "card_tags", dict)
    return Deck(
        game=lookup.game.id,
        name=name,
        format=format_id,
        notes=notes,
        cover=cover,
        tags=_tags(record, "tags"),
        card_tags={text_of(number): _tags(card_tags, number) for number in card_tags},
    )


def _tags(record: Mapping[str, Any], key: str) -> tuple[str, ...]:
    tags = _field(record, key, list)
    if not all(isinstance(tag, str) for tag in tags):
        raise InputError(f'In the deck file, "{text_of(key)[:40]}" must be a list of texts.')
    return tuple(map(text_of, tags))


def _field(record: Mapping[str, Any], key: str, kind: type) -> Any:
    value = record.get(key)
    if value is None or value == []:
        return kind()
    if not isinstance(value, kind):
        expected = {"dict": "an object", "list": "a list", "str": "text"}[kind.__name__]
        raise InputError(f'In the deck file, "{text_of(key)[:40]}" must be {expected}.')
    return value
