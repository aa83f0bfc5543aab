"""Instructions that move, show and shuffle cards."""

from dataclasses import replace
from typing import Any

from deckwright.games.digimon.effects import tree as t
from deckwright.games.digimon.effects.grammar.build import queries, seq, zone_of, zones_of
from deckwright.games.digimon.effects.grammar.parser import form, forms
from deckwright.games.digimon.effects.grammar.pending import IT
from deckwright.games.digimon.effects.grammar.phrase import Phrase
from deckwright.games.digimon.effects.grammar.places import Destination, Spot

_REVEALED = (t.Place(t.Zone.REVEALED),)


@forms("verb", "(return|add|place) {target} {destination}")
def move(target: t.Target, to: Destination) -> t.Move:
    return t.Move(target, to.zone, to.end, to.host, to.face_up)


form("verb", "trash {target}", lambda target: t.Move(target, t.Zone.TRASH))
form("verb", "(return|place) (revealed)? cards {destination}", lambda to: move(t.Query(_REVEALED), to))
form(
    "verb",
    "(return|add|place) {target} {destination} or {destination}",
    lambda target, *ends: t.Modes(tuple(move(target, to) for to in ends)),
)
form(
    "verb",
    "reveal {target}",
    lambda target: t.Reveal(target) if zones_of(target) <= {t.Zone.DECK, t.Zone.SECURITY} and queries(target) else None,
)
form("verb", "look at {target}", lambda target: t.Reveal(target, private=True))
form("verb", "(look at|search) {owner} security", lambda owner: t.Reveal(zone_of(owner, t.Zone.SECURITY), private=True))
form("verb", "shuffle {owner} security", t.ShuffleSecurity)
form("verb", "flip {target} {facing}", t.Flip)


@forms("verb", "reveal {target} and add it to your? hand")
def _show_and_take(target: t.Target) -> t.Effect:
    return t.Move(target, t.Zone.HAND)


@forms("verb", "search your security for {phrase} (, reveal it)? ,? and {verb}")
def _search_for(cards: Phrase, action: Any) -> t.Effect | None:
    found = cards.at((Spot(t.Zone.REVEALED),))
    query = found and found.query()
    if query is None or getattr(action, "target", None) != IT:
        return None
    return seq(t.Reveal(zone_of(t.Player.YOU, t.Zone.SECURITY), private=True), replace(action, target=query))


@forms("verb", "choose {target} and {verb}")
def _choose_and(target: t.Target, action: Any) -> t.Effect | None:
    return replace(action, target=target) if getattr(action, "target", None) == IT else None


@forms("verb", "trash cards (in|from) {owner} hand until (you|they|it) has {INT} cards? left?")
def _trash_down_to(owner: t.Player, left: int) -> t.Effect:
    hand = zone_of(owner, t.Zone.HAND)
    return t.Move(replace(hand, count=t.Scaled(1, t.Sum((t.Count(hand), -left)))), t.Zone.TRASH)
