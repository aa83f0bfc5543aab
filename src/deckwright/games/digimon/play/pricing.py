"""What a play, use, link or digivolution costs, and the steps that all four share."""

from typing import NamedTuple

from deckwright.games.digimon.effects import tree
from deckwright.games.digimon.effects.tree import Deed
from deckwright.games.digimon.play.events import interrupt, saving
from deckwright.games.digimon.play.hooks import WOULD
from deckwright.games.digimon.play.model import RULE, Cause, Event, Frame, Position
from deckwright.games.digimon.play.standing import player_forbidden
from deckwright.games.digimon.play.terms import NONE
from deckwright.games.digimon.play.zones import room

WOULD_PLAY, WOULD_USE = WOULD[tree.Event.PLAY], WOULD[tree.Event.USE]
WOULD_DIGIVOLVE, WOULD_LINK = WOULD[tree.Event.DIGIVOLVE], WOULD[tree.Event.LINK]
_NO_REDUCTION = {WOULD_PLAY: Deed.REDUCE_PLAY_COST, WOULD_DIGIVOLVE: Deed.REDUCE_DIGIVOLVE_COST}


class Terms(NamedTuple):
    """What an effect changes about a cost."""

    free: bool = False
    reduction: int = 0
    fixed: int | None = None


USUAL = Terms()
FREE = Terms(free=True)


def would(s: Position, hook: int, card: int, stack: int = NONE, cause: Cause = RULE) -> Event:
    """The event that is about to happen. With a stack, the card is to go onto it."""
    if stack == NONE:
        return Event(hook, (card,), (), cause, s.where[card])
    return Event(hook, (stack,), (card,), cause, s.where[card])


def cost_of(s: Position, seat: int, event: Event, printed: int, terms: Terms, reduction: int = 0) -> int:
    if terms.free:
        return 0
    reduction += terms.reduction
    if reduction > 0 and event.hook in _NO_REDUCTION and player_forbidden(s, seat, _NO_REDUCTION[event.hook]):
        reduction = 0
    return max(0, (printed if terms.fixed is None else terms.fixed) - reduction)


def affordable(s: Position, seat: int, event: Event, printed: int, terms: Terms, materials: int = 0) -> bool:
    """Whether it can be paid with every reduction on offer."""
    return cost_of(s, seat, event, printed, terms, materials + saving(s, event, True)) <= room(s, seat)


def quote(s: Position, seat: int, event: Event, printed: int) -> int:
    """The cost before any reduction that is optional."""
    return cost_of(s, seat, event, printed, USUAL, saving(s, event, False))


def declare_card(s: Position, f: Frame, event: Event, printed: int, materials: int = 0) -> None:
    """Reveal the frame's card and resolve the "would" effects. Its slots must hold "terms"."""
    f.event, f.slots["printed"] = event, printed
    s.reserved += (f.card,)
    interrupt(s, event, cost_of(s, f.seat, event, printed, Terms(*f.slots["terms"]), materials) - room(s, f.seat))


def final_cost(s: Position, f: Frame, materials: int = 0) -> int:
    slots = f.slots
    return cost_of(s, f.seat, f.event, slots["printed"], Terms(*slots["terms"]), slots["reduction"] + materials)


def release(s: Position, card: int) -> None:
    s.reserved = tuple([each for each in s.reserved if each != card])


def goes_ahead(s: Position, f: Frame, cost: int, possible: bool = True) -> bool:
    """Whether what was declared can still be done. If not, the card stays where it is and no memory is paid."""
    release(s, f.card)
    if possible and s.where[f.card] == f.event.zone and not f.slots["prevented"] and cost <= room(s, f.seat):
        return True
    s.refused += (f.card,)
    s.say(f"{s.match.names[f.seat]} could not go through with {s.name(f.card)}.", f.seat, "effect")
    return False


def for_cost(cost: int) -> str:
    return f"for {cost} memory" if cost else "at no cost"
