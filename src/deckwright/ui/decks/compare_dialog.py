"""The difference between any two decks or versions."""

from PySide6.QtWidgets import QWidget

from deckwright.ui.decks.difference_view import DifferenceView
from deckwright.ui.decks.editor import DeckEditor
from deckwright.ui.lab.deck_picker import DeckPicker
from deckwright.ui.widgets.basics import column, label, panel, row
from deckwright.ui.widgets.dialogs import Dialog


class CompareDialog(Dialog):
    def __init__(self, parent: QWidget, editor: DeckEditor) -> None:
        super().__init__(parent, "Compare two decks", "Close", cancel="")
        self.before = DeckPicker("First deck", editor.workspace, editor.game)
        self.after = DeckPicker("Second deck", editor.workspace, editor.game)
        self.view = DifferenceView(editor)
        pickers = row(self.before, label("against", "muted"), self.after)
        pickers.setStretch(0, 1)
        pickers.setStretch(2, 1)
        self.add(pickers)
        self.add(panel(column(self.view, margin=8)), grow=True)
        self.resize(780, 600)
        if editor.stored:
            self.after.choose(editor.stored.id)
            self.before.setCurrentIndex(self._most_alike(editor))
        self.before.changed.connect(self._compare)
        self.after.changed.connect(self._compare)
        self._compare()

    def _most_alike(self, editor: DeckEditor) -> int:
        others = [place for place in range(self.after.count()) if place != self.after.currentIndex()]
        return max(others, key=lambda p: (self.after.choices[p].deck.copies() & editor.copies).total(), default=0)

    def _compare(self) -> None:
        if (before := self.before.choice) and (after := self.after.choice):
            self.view.compare(before.deck, after.deck, (before.deck.name, after.deck.name))
