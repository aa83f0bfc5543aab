"""How a scenario names seats and cards: `B:AB1-002@2` is B's second copy, counting in table order."""

import re

from deckwright.engine.card import card_number
from deckwright.engine.errors import InputError
from deckwright.games.digimon.play import terms
from deckwright.games.digimon.play.ability import BLANK, Face
from deckwright.games.digimon.play.model import Position

VERSION = 1
SEATS = ("A", "B")
PILES = {
    "hand": terms.HAND,
    "trash": terms.TRASH,
    "security": terms.SECURITY,
    "deck": terms.DECK,
    "eggs": terms.EGGS,
}
FLIPPED = "*"
_NAME = re.compile(r"(?:([ab]):)?(.+?)(?:@(\d{1,3}))?", re.IGNORECASE)


def _loose(name: str) -> str:
    return re.sub(r"(?<![0-9])0+(?=[0-9])", "", name.upper())


def seat_named(text: str) -> int:
    if text.upper() not in SEATS:
        raise InputError(f"the seat must be A or B, not {text!r}")
    return SEATS.index(text.upper())


def whole_number(text: str, what: str, least: int, most: int) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", text) or not least <= int(text) <= most:
        raise InputError(f"{what} must be a whole number from {least} to {most}, not {text!r}")
    return int(text)


def face_name(face: Face) -> str:
    if face is BLANK:
        return "blank"
    if not face.is_token:
        return face.card.number
    maker, _, index = face.key.rpartition(" token ")
    if maker and " " not in maker:
        return f"{maker}.token{int(index) + 1}"
    return f"token.{face.dp}.{re.sub(r'[^0-9A-Za-z]+', '_', face.card.name)}"


def pile(s: Position, seat: int, zone: int) -> list[int]:
    """Top first, or a hand from the left."""
    cards = s.players[seat].zones[zone]
    return cards[:] if zone == terms.HAND else cards[::-1]


def in_table_order(s: Position, seat: int) -> list[int]:
    player = s.players[seat]
    stacks = player.battle + player.breeding
    return [
        *[stack.top for stack in stacks],
        *[card for stack in stacks for card in (*stack.cards[-2::-1], *stack.links)],
        *[card for zone in (*PILES.values(), terms.RESOLVING) for card in pile(s, seat, zone)],
    ]


def cards_named(s: Position, text: str, first_seat: int) -> list[int]:
    """Every card that the name can mean, this seat's first. `token` is any token."""
    match = _NAME.fullmatch(text)
    assert match is not None
    wanted = _loose(card_number(match[2]))
    found = [
        card
        for seat in ([seat_named(match[1])] if match[1] else [first_seat, 1 - first_seat])
        for card in in_table_order(s, seat)
        if _loose(face_name(s.faces[card])) == wanted or (wanted == "TOKEN" and s.faces[card].is_token)
    ]
    if match[3]:
        found = found[int(match[3]) - 1 :][:1] if int(match[3]) else []
    if not found:
        raise InputError(f"there is no {text} in this position")
    return found


def name_of(s: Position, card: int, usual_seat: int | None = None) -> str:
    """A name that means this card alone, or first."""
    seat, name = s.owners[card], face_name(s.faces[card])
    copies = [each for each in in_table_order(s, seat) if face_name(s.faces[each]) == name]
    place = f"@{copies.index(card) + 1}" if card in copies[1:] else ""
    return f"{'' if seat == usual_seat else SEATS[seat] + ':'}{name}{place}"
