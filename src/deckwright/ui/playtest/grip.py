"""What the user is pointing at, holding and about to do."""

from dataclasses import dataclass, field

from PySide6.QtCore import QPointF

from deckwright.ui.playtest.offers import Offer
from deckwright.ui.playtest.scene import Handle


@dataclass(slots=True)
class Grip:
    pointed: int | None = None  # the piece under the pointer or the keyboard's cursor
    lingering: bool = False  # it has been pointed at for a moment
    by_keyboard: bool = False
    held: int | None = None  # the piece whose moves are on offer
    offers: list[Offer] = field(default_factory=list)
    aimed: list[Offer] = field(default_factory=list)  # those under the pointer or the cursor
    dragged_to: QPointF | None = None
    drops: list[Handle] = field(default_factory=list)  # manual moves, during a drag
    handle: Handle | None = None  # the handle or manual drop under the pointer

    def release(self) -> None:
        self.held = self.dragged_to = self.handle = None
        self.lingering = False
        self.offers, self.aimed, self.drops = [], [], []
