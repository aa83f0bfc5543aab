"""Playing Digimon and Tamers, hatching and moving."""

from deckwright.engine.play import Action
from deckwright.games.digimon.effects import tree
from deckwright.games.digimon.effects.tree import Deed, Timing
from deckwright.games.digimon.play import materials
from deckwright.games.digimon.play.ability import Face
from deckwright.games.digimon.play.events import emit, interrupt, push
from deckwright.games.digimon.play.hooks import AT, NO, ON
from deckwright.games.digimon.play.model import RULE, Cause, Event, Frame, Position, Question, Refs, Stack, step
from deckwright.games.digimon.play.moving import LEFT_SECURITY, WOULD_LEAVE, transfer
from deckwright.games.digimon.play.pricing import (
    USUAL,
    WOULD_PLAY,
    Terms,
    affordable,
    declare_card,
    final_cost,
    for_cost,
    goes_ahead,
    would,
)
from deckwright.games.digimon.play.stacks import as_object, create, on_field, shift
from deckwright.games.digimon.play.standing import may_have, player_forbidden
from deckwright.games.digimon.play.terms import (
    BATTLE,
    BREEDING,
    BY_DIGIXROS,
    DONE,
    FIRST_STACK,
    HAND,
    NONE,
    PICK,
    PICKED,
    SECURITY,
    STACKED,
    TRASH,
    Destination,
)
from deckwright.games.digimon.play.zones import pay, room, take

_PLAYED, _ON_PLAY = ON[tree.Event.PLAY], AT[Timing.ON_PLAY]
_HATCHED, _MOVED = ON[tree.Event.HATCH], ON[tree.Event.MOVE] | AT[Timing.WHEN_MOVING]
_NO_MOVE, _NO_PLAY = NO[Deed.MOVE], NO[Deed.PLAY]
_QUESTIONS = (Question("Choose DigiXros materials, if any."), Question("Choose Assembly materials: all or none."))


def _playable_egg(face: Face) -> bool:
    """An effect can play an egg that could stay in the battle area: it has DP, or no level and is given DP."""
    return face.is_egg and (face.dp is not None or face.level is None)


def can_play(s: Position, card: int, terms: Terms = USUAL, cause: Cause = RULE) -> bool:
    face, seat = s.faces[card], s.owners[card]
    if face.play_cost is None and not (face.is_token or (terms.free and _playable_egg(face))):
        return False
    if s.hooks & _NO_PLAY and player_forbidden(s, seat, Deed.PLAY, cause, card):
        return False
    printed = face.play_cost or 0
    if terms.free or (terms.fixed is None and printed - terms.reduction <= room(s, seat)):
        return True
    if terms is USUAL and not face.recipes and not s.hooks & WOULD_PLAY:
        return False
    return affordable(s, seat, would(s, WOULD_PLAY, card, NONE, cause), printed, terms, materials.most_saved(s, card))


def play_from_hand(s: Position, card: int) -> None:
    face = s.faces[card]
    if face.recipes or s.hooks & WOULD_PLAY:
        play(s, (card,), USUAL, RULE)
        return
    stack = _enter(s, card, face.play_cost or 0, BATTLE, RULE)
    if s.hooks & _PLAYED or may_have(s, stack, _ON_PLAY):
        emit(s, Event(_PLAYED | _ON_PLAY, (stack.id,), (), RULE, HAND))


def play(
    s: Position,
    cards: Refs,
    terms: Terms,
    cause: Cause,
    area: int = BATTLE,
    suspended: bool = False,
    on_play: bool = True,
) -> None:
    """Play the cards as one event. When it is settled, `s.result` holds the new stacks."""
    slots = {
        "cards": tuple([(card, s.where[card]) for card in cards]),
        "terms": tuple(terms),
        "cause": tuple(cause),
        "area": area,
        "suspended": suspended,
        "on_play": on_play,
        "played": (),
        "means": 0,
    }
    push(s, _next_play, s.turn_seat, slots)


@step
def _next_play(s: Position, f: Frame) -> None:
    slots, cause = f.slots, Cause(*f.slots["cause"])
    if not slots["cards"]:
        s.frames.pop()
        s.result = slots["played"]
        hook = _PLAYED | _ON_PLAY if slots["on_play"] else _PLAYED
        if s.result and s.hooks & hook:
            emit(s, Event(hook, s.result, (), cause._replace(means=cause.means | slots["means"]), f.event.zone))
        return
    (card, zone), slots["cards"] = slots["cards"][0], slots["cards"][1:]
    seat, face = s.owners[card], s.faces[card]
    if s.where[card] != zone or (slots["area"] == BREEDING and s.players[seat].breeding):
        return
    f.card, f.seat, f.step = card, seat, _choose_materials
    slots.update(recipe=0, picked=(), materials=(), saved=0, xros=False, allowed=())
    saved = materials.most_saved(s, card) if face.recipes else 0
    declare_card(s, f, would(s, WOULD_PLAY, card, NONE, cause), face.play_cost or 0, saved)


@step
def _choose_materials(s: Position, f: Frame) -> None:
    slots, recipes = f.slots, s.faces[f.card].recipes
    if slots["recipe"] >= len(recipes):
        f.step = _finish_play
        leaving = tuple([ref for ref in slots["materials"] if ref >= FIRST_STACK])
        slots["kept"] = ()
        if leaving and s.hooks & WOULD_LEAVE:
            push(s, _materials_leave, f.seat, {})
            interrupt(s, Event(WOULD_LEAVE, leaving, (), Cause(BY_DIGIXROS), STACKED))
        return
    recipe, chosen = recipes[slots["recipe"]], slots[PICKED]
    reduction = materials.reduction_from(recipe, chosen)
    options = []
    if not recipe.whole or (not reduction and materials.best_reduction(s, f.card, recipe, chosen)):
        options = [
            Action(PICK, s.piece(ref)) for ref in materials.candidates(s, f.card, recipe, chosen, slots["allowed"])
        ]
    committed = (recipe.whole and chosen) or final_cost(s, f, slots["saved"] + reduction) > room(s, f.seat)
    if not options or not committed:
        options.append(Action(DONE))
    s.ask(f, f.seat, options, _add_material, _QUESTIONS[recipe.whole])


def _add_material(s: Position, f: Frame, action: Action) -> None:
    slots = f.slots
    if action.kind == PICK:
        slots[PICKED] += (as_object(s, action.card),)
        return
    recipe = s.faces[f.card].recipes[slots["recipe"]]
    if reduction := materials.reduction_from(recipe, slots[PICKED]):
        slots["materials"] += materials.arrange(s, f.card, recipe, slots[PICKED]) or slots[PICKED]
        slots["saved"] += reduction
        if not recipe.whole:
            slots["xros"] = recipe.reduction
    slots["recipe"], slots[PICKED] = slots["recipe"] + 1, ()


@step
def _materials_leave(s: Position, f: Frame) -> None:
    s.frames.pop()
    s.frames[-1].slots["kept"] = f.slots["prevented"]


@step
def _finish_play(s: Position, f: Frame) -> None:
    slots = f.slots
    f.step = _next_play
    used = [
        ref
        for ref in slots["materials"]
        if ref not in slots["kept"]
        and (on_field(s, ref) if ref >= FIRST_STACK else s.where[ref] in (HAND, TRASH, STACKED))
    ]
    cost = final_cost(s, f, slots["saved"] - slots["xros"] * (len(slots["materials"]) - len(used)))
    if not goes_ahead(s, f, cost):
        return
    stack = _enter(s, f.card, cost, slots["area"], f.event.cause)
    stack.suspended = slots["suspended"]
    slots["played"] += (stack.id,)
    if used:
        transfer(s, tuple(used), Destination(STACKED, True, stack.id), Cause(BY_DIGIXROS if slots["xros"] else 0))
        if slots["xros"]:
            slots["means"] = BY_DIGIXROS


def _enter(s: Position, card: int, cost: int, area: int, cause: Cause) -> Stack:
    seat = s.owners[card]
    pay(s, seat, cost)
    if s.lines is not None:
        s.say(f"{s.match.names[seat]} played {s.name(card)} {for_cost(cost)}.", seat, "play", card)
    origin = s.where[card]
    lift(s, card)
    s.players[seat].arrivals += ((card, s.turn),)
    stack = create(s, seat, (card,), area, s.turn)
    if origin == SECURITY:
        left_security(s, card, cause)
    return stack


def lift(s: Position, card: int) -> None:
    """Take a card that is about to be played, used or digivolved into."""
    if s.where[card] == HAND and not s.revealed:
        s.players[s.owners[card]].hand.remove(card)
    else:
        take(s, card)


def left_security(s: Position, card: int, cause: Cause) -> None:
    """Call once the card has arrived, since its own abilities see it leave (Q2519)."""
    if s.hooks & LEFT_SECURITY:
        emit(s, Event(LEFT_SECURITY, (card,), (), cause, SECURITY))


def can_hatch(s: Position, seat: int) -> bool:
    player = s.players[seat]
    return bool(player.eggs) and not player.breeding


def hatch(s: Position, seat: int, cause: Cause = RULE) -> Stack:
    player = s.players[seat]
    card = player.eggs[-1]
    take(s, card)
    stack = create(s, seat, (card,), BREEDING, 0)
    player.arrivals += ((card, s.turn),)
    if s.lines is not None:
        s.say(f"{s.match.names[seat]} hatched {s.name(card)}.", seat, "hatch", card)
    if s.hooks & _HATCHED:
        emit(s, Event(_HATCHED, (stack.id,), (), cause))
    return stack


def can_move(s: Position, stack: Stack, cause: Cause = RULE) -> bool:
    return stack.dp is not None and not (
        s.hooks & _NO_MOVE and player_forbidden(s, stack.seat, Deed.MOVE, cause, stack.id)
    )


def move_out(s: Position, stack: Stack, cause: Cause = RULE) -> None:
    shift(s, stack, BATTLE)
    if s.lines is not None:
        s.say(
            f"{s.match.names[stack.seat]} moved {s.name(stack.id)} to the battle area.", stack.seat, "move", stack.top
        )
    if s.hooks & _MOVED:
        emit(s, Event(_MOVED, (stack.id,), (), cause))
