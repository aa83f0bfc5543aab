"""The keys and drops that use Digimon's manual tools."""

from deckwright.engine.play import Action
from deckwright.games.digimon.card import OPTION
from deckwright.games.digimon.play import terms
from deckwright.ui.playtest.mat import Shortcut, card_key, seat_key, top_and_bottom
from deckwright.ui.playtest.scene import Handle, Scene
from deckwright.ui.playtest.view import Placed, View

SUSPEND, TUCK, MEMORY, PUT_BACK = "suspend", "tuck", "memory", "put_back"
_SEND = "send"
_DP_STEP = 1000


def _breed(view: View, _at: Placed | None) -> Action:
    """Hatch or move out, whichever is open. Otherwise the engine says why neither is."""
    return next((each for each in view.actions if each.kind in (terms.HATCH, terms.MOVE)), Action(terms.HATCH))


SHORTCUTS = (
    Shortcut("E", "Hatch, or move out of breeding", _breed),
    seat_key("D", "Draw a card", "draw", 1),
    seat_key("R", "Reveal the top card", "reveal", 1),
    card_key("S", "Suspend or unsuspend (or double-click)", SUSPEND),
    card_key("T", "Trash", _SEND, text="trash"),
    card_key("H", "Return to the hand", _SEND, text="hand"),
    card_key("B", "Put under the deck", _SEND, text="deck_bottom"),
    card_key("[", "Lose 1000 DP", "dp", -_DP_STEP),
    card_key("]", "Gain 1000 DP", "dp", _DP_STEP),
)


def set_memory(view: View, value: int) -> Action:
    """`value` is positive on seat 0's side."""
    return Action(MEMORY, target=0, value=value - (view.gauge("memory") or 0))


def drops(view: View, scene: Scene, source: Placed) -> list[Handle]:
    def send(place: str) -> Action:
        return Action(_SEND, source.piece.id, text=place)

    piece, found = source.piece.id, []
    for spot in scene.spots:
        # Outside a manual ability, a drop on a stack is a real digivolution.
        is_stack = spot.zone.id in ("battle", "breeding") and spot.host is None and not spot.in_tray
        is_option = spot.piece.card is not None and spot.piece.card.category == OPTION
        if view.manual and is_stack and not is_option and spot.zone.seat == source.zone.seat:
            onto, under = Action("digivolve_at", piece, spot.piece.id), Action(TUCK, piece, spot.piece.id)
            found += top_and_bottom(spot.bounds, onto, under, ("Digivolve", "Under"))
    for area in scene.areas:
        zone = area.zone
        if zone.seat != source.zone.seat:
            continue
        if zone.id in ("deck", "security"):
            found += top_and_bottom(area.rect, send(f"{zone.id}_top"), send(f"{zone.id}_bottom"))
        elif zone is source.zone and source.host is None:
            continue
        elif zone.id == "battle" and view.manual and (source.host or source.zone.id != "breeding"):
            found.append(Handle(area.rect, Action("play_at", piece), "Play at no cost"))
        elif zone.id in ("trash", "hand") or (view.manual and zone.id in ("battle", "breeding")):
            found.append(Handle(area.rect, send(zone.id), zone.title))
    return found
