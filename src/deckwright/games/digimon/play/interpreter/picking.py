"""Targets that a player picks, one object at a time."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from deckwright.engine.play import NO_PIECE, Action
from deckwright.games.digimon.effects import tree
from deckwright.games.digimon.effects.tree import End, Player, Zone
from deckwright.games.digimon.play.ability import Check, Gather, Test
from deckwright.games.digimon.play.interpreter.filters import stat_of
from deckwright.games.digimon.play.interpreter.forms import both, gather_of, test_of, value_of
from deckwright.games.digimon.play.interpreter.program import Program
from deckwright.games.digimon.play.interpreter.targets import ZONES, InSlot, all_groups, follow, from_an_end
from deckwright.games.digimon.play.materials import all_differ
from deckwright.games.digimon.play.model import Frame, Position, Refs, Source
from deckwright.games.digimon.play.sight import BLIND, can_see
from deckwright.games.digimon.play.stacks import PARTING
from deckwright.games.digimon.play.standing import face_of
from deckwright.games.digimon.play.terms import DONE, FIRST_STACK, LINKED, PICK, PICKED, STACKED, TRASH

_DONE = Action(DONE)
ENDS = ("Top", "Bottom")


class Selection(NamedTuple):
    read: Gather  # the objects, once the instructions that pick them have run
    possible: Check  # beforehand: there is something to act on or, in a cost, enough


def asks(target: tree.Target) -> bool:
    if isinstance(target, tree.Several):
        return any(map(asks, target.parts))
    return isinstance(target, tree.Query) and (target.count is not None or target.up_to)


def select(
    p: Program,
    target: tree.Target,
    purpose: str,
    eligible: Test | None = None,
    useful: Test | None = None,
    cards: bool = False,
    only_useful: bool = False,
) -> Selection:
    """Add the instructions that pick a target. `purpose` ends the question: "Choose a card to ...".

    Only an `eligible` object can be picked, and for a cost only a `useful` one: one that the action would change.
    With `cards`, a stack that has left the field stands for its top card. With `only_useful`, the others are offered
    only when none is useful.
    """
    if p.unpaid:
        eligible, useful = both(eligible, useful), None
    if isinstance(target, tree.Several):
        return _several(p, target, purpose, eligible, useful, cards)
    if not isinstance(target, tree.Query):
        return _fixed(target, eligible, useful, cards)
    if len(target.places) == 1 and (host := target.places[0].host) is not None and asks(host):
        return _under_a_host(p, target, host, purpose, eligible, useful)
    if any(place.host for place in target.places):
        eligible = both(_still_there(target), eligible)
    if target.end is not None:
        selection = _from_an_end(p, target, eligible, useful)
    elif asks(target):
        selection = _picked(p, target, purpose, eligible, useful, only_useful)
    else:
        selection = _fixed(target, eligible, useful, False)
    # What depends on cards that an earlier step has yet to reveal or choose cannot be judged.
    needs = {"revealed" for place in target.places if place.zone is Zone.REVEALED}
    needs |= {f"chosen {each.slot}" for each in tree.walk(target) if isinstance(each, tree.Chosen | tree.Affected)}
    if not needs:
        return selection
    return Selection(
        selection.read, lambda s, source: not needs <= source.slots.keys() or selection.possible(s, source)
    )


def _still_there(node: tree.Query) -> Test:
    """The cards of a stack that has left can be counted. Only what its leaving triggered can take them."""
    places = {STACKED, LINKED} | {ZONES[place.zone] for place in node.places}
    return lambda s, source, ref: (
        ref >= FIRST_STACK
        or s.where[ref] in places
        or ref in s.revealed
        or (s.where[ref] == TRASH and bool(source.event.hook & PARTING))
    )


def _some(s: Position, source: Source, refs: Sequence[int], useful: Test | None) -> bool:
    for ref in refs:  # noqa: SIM110 (a generator costs more than the test)
        if useful is None or useful(s, source, ref):
            return True
    return False


def _fixed(target: tree.Target, eligible: Test | None, useful: Test | None, cards: bool) -> Selection:
    gather = gather_of(target)
    slot = f"chosen {target.slot}" if isinstance(target, tree.Chosen | tree.Affected) else ""

    def read(s: Position, source: Source) -> Refs:
        refs = gather(s, source)
        if cards:
            refs = tuple([follow(s, ref, bool(slot)) for ref in refs])
        return refs if eligible is None else tuple([ref for ref in refs if eligible(s, source, ref)])

    def possible(s: Position, source: Source) -> bool:
        # What an earlier step has yet to choose cannot be judged.
        return (bool(slot) and slot not in source.slots) or _some(s, source, read(s, source), useful)

    return Selection(read, possible)


def _several(
    p: Program, node: tree.Several, purpose: str, eligible: Test | None, useful: Test | None, cards: bool
) -> Selection:
    slot, checks = p.slot(), []

    def fresh(s: Position, source: Source, ref: int) -> bool:
        return ref not in source.slots.get(slot, ())

    def collect(read: Gather, s: Position, f: Frame) -> None:
        f.slots[slot] = f.slots.get(slot, ()) + read(s, f)

    def finish(s: Position, f: Frame) -> None:
        f.slots[f"{slot} all"] = f.slots.pop(slot, ())

    for part in node.parts:
        selection = select(p, part, purpose, both(fresh, eligible), useful, cards)
        checks.append(selection.possible)
        p.add(partial(collect, selection.read))
    p.add(finish)
    quantifier = all if p.unpaid else any
    return Selection(gather_of(InSlot(f"{slot} all")), lambda s, source: quantifier(c(s, source) for c in checks))


def _under_a_host(
    p: Program, node: tree.Query, host: tree.Target, purpose: str, eligible: Test | None, useful: Test | None
) -> Selection:
    slot = p.slot()
    inner = replace(node, places=(replace(node.places[0], host=InSlot(slot)),))
    holds_some = select(_scratch(p), inner, purpose, eligible, useful).possible

    def stocked(s: Position, source: Source, ref: int) -> bool:
        if ref >= FIRST_STACK and len(s.stacks[ref].cards) == 1 and not s.stacks[ref].links:
            return False
        trial = Source(source.ability, source.seat, source.card, source.stack, None, source.event)
        trial.slots = {**source.slots, slot: (ref,)}
        return holds_some(s, trial)

    hosts = select(p, host, "take cards from", useful=stocked, only_useful=True)

    def store(s: Position, f: Frame) -> None:
        f.slots[slot] = hosts.read(s, f)

    p.add(store)
    return Selection(select(p, inner, purpose, eligible, useful).read, hosts.possible)


def _scratch(p: Program) -> Program:
    """For a `possible` test alone: its instructions are thrown away."""
    scratch = Program(p.card)
    scratch.unpaid = p.unpaid
    return scratch


def _from_an_end(p: Program, node: tree.Query, eligible: Test | None, useful: Test | None) -> Selection:
    groups, test = all_groups(node), test_of(node.filter) if node.filter else None
    count, paying = value_of(1 if node.count is None and not node.up_to else node.count or 99), p.unpaid

    def take(s: Position, source: Source, bottom: bool, most: int) -> Refs:
        refs = from_an_end(s, source, groups(s, source), test, bottom, most)
        return refs if eligible is None else tuple([ref for ref in refs if eligible(s, source, ref)])

    def available(s: Position, source: Source) -> int:
        return max([len(from_an_end(s, source, [each], test, False, None)) for each in groups(s, source)], default=0)

    side = number = ""
    if node.end is End.EITHER:
        side = p.ask_option("From the top or the bottom?", ENDS, lambda s, f: range(min(2, available(s, f))))
    if node.up_to:
        number = p.ask_option("How many cards?", (), lambda s, f: range(1, min(count(s, f), available(s, f)) + 1))

    def read(s: Position, source: Source) -> Refs:
        bottom = bool(source.slots[side]) if side else node.end is End.BOTTOM
        return take(s, source, bottom, source.slots[number] if number else count(s, source))

    def possible(s: Position, source: Source) -> bool:
        refs = take(s, source, node.end is End.BOTTOM, count(s, source))
        return _some(s, source, refs, useful) and (not paying or node.up_to or len(refs) >= count(s, source))

    return Selection(read, possible)


def _picked(
    p: Program, node: tree.Query, purpose: str, eligible: Test | None, useful: Test | None, only_useful: bool
) -> Selection:
    slot, unpaid, gather = p.slot(), p.unpaid, gather_of(node)
    count = value_of(999 if node.count is None else node.count)
    up_to, distinct, theirs = node.up_to, node.distinct, node.chooser is Player.OPPONENT
    stat, budget = (node.budget[0], value_of(node.budget[1])) if node.budget else (None, None)
    on_field = all(place.zone in (Zone.BATTLE, Zone.BREEDING) for place in node.places)
    one, same_level, blind = node.count == 1, node.same_level, node.blind
    noun = ("a target" if one else "targets") if on_field else "a card" if one else "cards"
    question, unseen = p.question(f"Choose {noun} to {purpose}.", among=node), node.filter is None
    would_do = both(eligible, useful)

    def candidates(s: Position, source: Source, picked: Refs) -> list[int]:
        refs = list(gather(s, source))
        if picked or (s.reserved and not on_field):
            refs = [ref for ref in refs if ref not in picked and ref not in s.reserved]
        if eligible is not None:
            refs = [ref for ref in refs if eligible(s, source, ref)]
        if stat is not None and budget is not None:
            left = budget(s, source) - sum([stat_of(s, ref, stat) or 0 for ref in picked])
            refs = [ref for ref in refs if (value := stat_of(s, ref, stat)) is not None and value <= left]
        if distinct and picked:
            faces = [face_of(s, ref) for ref in picked]
            refs = [ref for ref in refs if all_differ([*faces, face_of(s, ref)], distinct)]
        if same_level:
            refs = [ref for ref in refs if level_fits(s, ref, refs, picked, 1 if up_to else count(s, source))]
        return refs

    def level_fits(s: Position, ref: int, refs: list[int], picked: Refs, wanted: int) -> bool:
        level = face_of(s, ref).level
        if picked:
            return level == face_of(s, picked[0]).level
        return level is not None and sum(face_of(s, each).level == level for each in refs) >= (wanted if unpaid else 1)

    def possible(s: Position, source: Source) -> bool:
        if one and budget is None and not same_level:  # the first that will do is enough
            return _some(s, source, [ref for ref in gather(s, source) if ref not in s.reserved], would_do)
        refs, wanted = candidates(s, source, ()), count(s, source)
        if not unpaid or up_to or not refs:
            return wanted > 0 and _some(s, source, refs, useful)
        if not distinct and budget is None:
            return len(refs) >= wanted
        picked: Refs = ()
        while refs and len(picked) < wanted:
            picked += (refs[0],)
            refs = candidates(s, source, picked)
        return len(picked) >= wanted

    def finish(f: Frame, picked: Refs, wanted: int) -> None:
        f.slots.pop(PICKED, None)
        short = unpaid and not up_to and len(picked) < wanted
        f.slots[slot] = () if short else picked

    def answered(refs: list[int], s: Position, f: Frame, action: Action) -> None:
        picked = f.slots.get(PICKED, ())
        if action.kind == DONE:
            finish(f, picked, 0)
            return
        for ref in refs:
            if s.piece(ref) == action.card:
                picked += (ref,)
        if one:
            finish(f, picked, 1)
        else:
            f.slots[PICKED] = picked
            f.pc -= 1

    def pick(s: Position, f: Frame) -> None:
        picked, wanted = f.slots.get(PICKED, ()), count(s, f)
        refs = candidates(s, f, picked) if len(picked) < wanted else []
        if only_useful and useful is not None:
            refs = [ref for ref in refs if useful(s, f, ref)] or ([] if picked else refs)
        if not refs:
            finish(f, picked, wanted)
        elif len(picked) + len(refs) <= wanted and not (up_to or distinct or budget or same_level):
            finish(f, (*picked, *refs), wanted)
        elif blind:
            s.players[f.seat].rng.shuffle(refs)
            finish(f, tuple(refs[:wanted]), wanted)
        else:
            seat = 1 - f.seat if theirs else f.seat
            actions = pick_actions(s, seat, refs, unseen)
            if picked and up_to:
                actions.append(_DONE)
            s.ask(f, seat, actions, partial(answered, refs), question)

    p.add(pick)
    return Selection(gather_of(InSlot(slot)), possible)


def pick_actions(s: Position, seat: int, refs: Sequence[int], unseen: bool) -> list[Action]:
    """With `unseen`, a hidden card is picked blind. Otherwise it passed a filter, so the chooser has looked at it."""
    return [
        _pick(s.stacks[ref].top, False)
        if ref >= FIRST_STACK
        else _pick(ref, (unseen or ref in s.flipped) and not can_see(s, seat, ref))
        for ref in refs
    ]


@cache
def _pick(card: int, blind: bool) -> Action:
    return Action(PICK, card, NO_PIECE, BLIND if blind else 0)


def in_order(p: Program, read: Gather, matters: Check) -> Gather:
    """Let the effect's player order cards that move together."""
    slot, question = p.slot(), p.question("Put the cards in order, highest first, or leave them as they are.")

    def answered(rest: list[int], s: Position, f: Frame, action: Action) -> None:
        picked = f.slots.pop(PICKED, ())
        if action.kind == DONE:
            f.slots[slot] = (*picked, *rest)
            return
        f.slots[PICKED] = (*picked, next(ref for ref in rest if s.piece(ref) == action.card))
        f.pc -= 1

    def order(s: Position, f: Frame) -> None:
        picked = f.slots.get(PICKED, ())
        rest = [ref for ref in read(s, f) if ref not in picked]
        actions = [_DONE]
        if len(rest) > 1 and matters(s, f):
            known = [ref for ref in rest if can_see(s, f.seat, s.piece(ref))]
            if len({s.faces[s.piece(ref)] for ref in known}) > 1:
                actions += pick_actions(s, f.seat, known, True)
        s.ask(f, f.seat, actions, partial(answered, rest), question)

    p.add(order)
    return gather_of(InSlot(slot))


def pick_one(p: Program, among: tree.Target, purpose: str) -> Gather:
    """One of a list that the interpreter has worked out."""
    slot, gather, question = p.slot(), gather_of(among), p.question(f"Choose a card to {purpose}.")

    def answered(s: Position, f: Frame, action: Action) -> None:
        f.slots[slot] = tuple([ref for ref in gather(s, f) if s.piece(ref) == action.card][:1])

    def pick(s: Position, f: Frame) -> None:
        s.ask(f, f.seat, pick_actions(s, f.seat, gather(s, f), False) or [_DONE], answered, question)

    p.add(pick)
    return gather_of(InSlot(slot))
