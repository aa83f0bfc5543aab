"""Choosing cards to start with."""

from collections import Counter

from PySide6.QtWidgets import QGridLayout, QScrollArea, QSpinBox, QWidget

from deckwright.engine.card import natural_key
from deckwright.engine.deck import MAIN, Deck
from deckwright.engine.game import Game
from deckwright.ui.context import Context
from deckwright.ui.widgets.basics import ElidedLabel, button, label
from deckwright.ui.widgets.dialogs import Dialog


class OpeningHandDialog(Dialog):
    def __init__(self, parent: QWidget, context: Context, game: Game, deck: Deck, hand: tuple[str, ...]) -> None:
        super().__init__(parent, "Opening hand", "Use these cards")
        pool, held = context.workspace.catalogue.pool(game), Counter(hand)
        self._size = game.play.draws.opening_hand
        self._copies = deck.copies(MAIN if MAIN in deck.sections else None)
        self._status = label(role="muted", wrap=True)
        self.counts: dict[str, QSpinBox] = {}
        rows = QWidget()
        grid = QGridLayout(rows)
        grid.setContentsMargins(0, 0, 8, 0)
        grid.setColumnStretch(1, 1)
        for line, number in enumerate(sorted(filter(pool.__contains__, self._copies), key=natural_key)):
            self.counts[number] = count = QSpinBox()
            count.setValue(held[number])
            count.setAccessibleName(f"Copies of {pool[number].label}")
            count.valueChanged.connect(self._follow)
            grid.addWidget(count, line, 0)
            grid.addWidget(ElidedLabel(pool[number].name), line, 1)
            grid.addWidget(label(f"{pool[number].category} · {number}", "muted"), line, 2)
        grid.setRowStretch(len(self.counts), 1)
        scroller = QScrollArea(widgetResizable=True)
        scroller.setWidget(rows)
        scroller.setMinimumHeight(380)
        self.add(self._status)
        self.add(scroller, grow=True)
        self.buttons.insertWidget(0, button("Clear", self._clear))
        self._follow()

    def hand(self) -> tuple[str, ...]:
        return tuple(number for number, count in self.counts.items() for _ in range(count.value()))

    def _clear(self) -> None:
        for count in self.counts.values():
            count.setValue(0)

    def _follow(self) -> None:
        room = self._size - len(self.hand())
        for number, count in self.counts.items():
            count.setMaximum(min(self._copies[number], count.value() + room))
        self._status.setText(f"{self._size - room} of {self._size} chosen. {'The rest are dealt.' if room else ''}")
