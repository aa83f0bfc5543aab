"""Moving over the mat with the arrow keys."""

from PySide6.QtCore import Qt

from deckwright.ui.playtest.scene import Scene, Spot
from deckwright.ui.playtest.view import View

_STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}


def step_of(key: int) -> int:
    """-1 or 1 for an arrow key, else 0."""
    return _STEPS.get(key, 0)


def stops(scene: Scene) -> list[Spot]:
    """In reading order within each zone. A hidden hand and the cards under a stack are passed over."""
    return [
        spot
        for spot in scene.spots
        if spot.host is None and scene.spot(spot.piece.id) is spot and (spot.in_tray or not _is_covered(scene, spot))
    ]


def first_stop(view: View, scene: Scene) -> Spot | None:
    """A card that can move, else one in the tray or in the user's hand."""
    return max(
        stops(scene),
        key=lambda spot: (
            spot.piece.id in view.moves,
            spot.in_tray,
            spot.zone.seat == view.seat,
            spot.zone.layout == "hand",
            not spot.is_pile,
        ),
        default=None,
    )


def next_stop(scene: Scene, here: Spot, key: int) -> Spot:
    """Left and right go through every card in turn. Up and down go to the nearest one that way."""
    spots, step = stops(scene), step_of(key)
    if key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
        return spots[(spots.index(here) + step) % len(spots)] if here in spots else spots[0]
    origin = here.bounds.center()
    offsets = {spot: spot.bounds.center() - origin for spot in spots}
    ahead = [spot for spot in spots if offsets[spot].y() * step > here.bounds.height() / 2]
    return min(ahead, key=lambda spot: abs(offsets[spot].x()) + 2 * abs(offsets[spot].y()), default=here)


def next_movable(view: View, scene: Scene, here: Spot | None) -> Spot | None:
    spots = stops(scene)
    start = spots.index(here) + 1 if here in spots else 0
    return next((spot for spot in spots[start:] + spots[:start] if spot.piece.id in view.moves), None)


def _is_covered(scene: Scene, spot: Spot) -> bool:
    return scene.tray is not None and scene.tray.contains(spot.bounds)
