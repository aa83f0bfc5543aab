"""What the turn player may do in an idle main phase. This is the engine's hottest code."""

from collections.abc import Callable
from typing import cast

from deckwright.engine.play import NO_PIECE, Action
from deckwright.games.digimon.effects.tree import Deed
from deckwright.games.digimon.play.activating import MAIN, activate, activations
from deckwright.games.digimon.play.attack import HINDRANCES, TARGETING, attack_targets, cannot_attack, declare
from deckwright.games.digimon.play.digivolving import NO_DIGIVOLVE, can_pay, digivolve, plain_routes, routes
from deckwright.games.digimon.play.hooks import DIGIVOLVE_PERMIT, NO, TREAT_AS
from deckwright.games.digimon.play.model import Position, Stack
from deckwright.games.digimon.play.playing import can_play, play_from_hand
from deckwright.games.digimon.play.stacks import as_object, topped_by
from deckwright.games.digimon.play.terms import ACTIVATE, ATTACK, DIGIVOLVE, LINK, MEMORY_LIMIT, NONE, PASS, PLAY, USE
from deckwright.games.digimon.play.using import can_link, can_use, colors_met, field_colors, link, use

PASS_ACTION = Action(PASS)
_NO_PLAY, _NO_USE = NO[Deed.PLAY], NO[Deed.USE]
_UNUSUAL_DIGIVOLVING = NO_DIGIVOLVE | DIGIVOLVE_PERMIT | TREAT_AS
# Three times as fast as calling `Action`.
_new = cast(Callable[[type[Action], tuple[str, int, int, int, str]], Action], tuple.__new__)


def main_actions(s: Position) -> list[Action]:
    seat, hooks, faces = s.turn_seat, s.hooks, s.faces
    player = s.players[seat]
    field = player.battle + player.breeding
    budget = s.memory + MEMORY_LIMIT
    plays_freely, digivolves_freely = not hooks & _NO_PLAY, not hooks & _UNUSUAL_DIGIVOLVING
    colors = None
    actions: list[Action] = []
    add = actions.append
    for card in [card for card in player.hand if card not in s.refused] if s.refused else player.hand:
        face = faces[card]
        cost = face.play_cost
        if cost is not None and ((plays_freely and cost <= budget) or can_play(s, card)):
            add(_new(Action, (PLAY, card, NO_PIECE, 0, "")))
        if face.is_digimon:
            known = face.routes_onto if digivolves_freely and not face.other_routes else None
            for stack in field:
                ways = routes(s, card, stack) if known is None else known.get(stack.face)
                if ways is None:
                    ways = plain_routes(s, card, stack.id, stack.face)
                for way in ways:
                    if way.cost <= budget or can_pay(s, card, stack.id, way.cost):
                        add(_new(Action, (DIGIVOLVE, card, stack.top, way.number, "")))
        if face.use_cost is not None:
            if colors is None:
                colors = field_colors(s, seat)
            if colors_met(s, card, colors) and ((face.use_cost <= budget and not hooks & _NO_USE) or can_use(s, card)):
                add(_new(Action, (USE, card, NO_PIECE, 0, "")))
        if face.links:
            actions += [Action(LINK, card, host.top) for host in player.battle if can_link(s, card, host.id)]
    if player.battle:
        _add_field_actions(s, player.battle, actions)
    if hooks & MAIN:
        actions += activations(s, seat, MAIN)
    add(PASS_ACTION)
    return actions


def _add_field_actions(s: Position, battle: list[Stack], actions: list[Action]) -> None:
    hindered, turn = s.hooks & HINDRANCES, s.turn
    usual = None
    for stack in battle:
        face = stack.face
        if face.links and stack.top not in s.refused:
            actions += [Action(LINK, stack.top, host.top) for host in battle if can_link(s, stack.id, host.id)]
        if stack.suspended or (cannot_attack(s, stack) if hindered else not face.is_digimon or stack.entered == turn):
            continue
        if s.hooks & TARGETING:
            targets = [NO_PIECE if ref == NONE else s.stacks[ref].top for ref in attack_targets(s, stack)]
        else:
            if usual is None:
                foes = s.players[1 - stack.seat].battle
                usual = [NO_PIECE, *[each.top for each in foes if each.suspended and each.face.is_digimon]]
            targets = usual
        for target in targets:
            actions.append(_new(Action, (ATTACK, stack.top, target, 0, "")))


def take_main_action(s: Position, action: Action) -> None:
    """Any but a pass."""
    kind, card, target, value, _ = action
    if kind == PLAY:
        play_from_hand(s, card)
    elif kind == DIGIVOLVE:
        stack = topped_by(s, target)
        for route in routes(s, card, stack):
            if route.number == value:
                digivolve(s, card, stack.id, route)
    elif kind == ATTACK:
        declare(s, topped_by(s, card), NONE if target == NO_PIECE else topped_by(s, target).id)
    elif kind == USE:
        use(s, card)
    elif kind == ACTIVATE:
        activate(s, s.turn_seat, MAIN, action)
    else:
        link(s, as_object(s, card), topped_by(s, target).id)
