"""Dialogs that change holdings: one card's copies, many rows at once, and the cards of a deck."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QCompleter,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QScrollArea,
    QSpinBox,
    QWidget,
)

from deckwright.engine import limits
from deckwright.engine.card import card_number
from deckwright.engine.deck import Deck
from deckwright.engine.errors import InputError
from deckwright.engine.game import Game
from deckwright.engine.spreadsheet import whole_number
from deckwright.engine.text import counted
from deckwright.services.collection.holdings import LONGEST_TEXT, Holding, cents_of, clean_text
from deckwright.ui.collection.page import choice
from deckwright.ui.context import Context
from deckwright.ui.widgets.basics import STRETCH, button, column, icon_button, label, row
from deckwright.ui.widgets.dialogs import Dialog

_TITLES = {
    "copies": "Copies",
    "language": "Language",
    "condition": "Condition",
    "location": "Location",
    "price_cents": "Paid for each",
    "note": "Note",
}
_WIDTHS = {"copies": 58, "language": 92, "condition": 112, "location": 112, "price_cents": 84}
_SUGGESTIONS = {
    "language": ("English", "Japanese", "Chinese", "Korean"),
    "condition": ("Mint", "Near Mint", "Lightly Played", "Moderately Played", "Heavily Played", "Damaged"),
}
_MOST_LINES = 60  # the table edits the rest


class _Field(QLineEdit):
    """One attribute of a holding."""

    def __init__(self, key: str, holding: Holding) -> None:
        value = holding.price if key == "price_cents" else getattr(holding, key)
        super().__init__("" if value is None else str(value))
        self.key = key
        self._first_text = self.text()
        self.setAccessibleName(_TITLES[key])
        self.setMaxLength(LONGEST_TEXT)
        self.setCursorPosition(0)
        if key in _SUGGESTIONS:
            completer = QCompleter(list(_SUGGESTIONS[key]), self)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
            self.setCompleter(completer)

    def value(self) -> Any:
        """Raises `InputError`, and takes the focus, if the text will not do."""
        try:
            return _count(self.text()) if self.key == "copies" else self._detail()
        except InputError:
            self.setFocus()
            self.selectAll()
            raise

    def _detail(self) -> object:
        if self.key == "price_cents":
            return cents_of(self.text())
        text = clean_text(self.text())
        # Completion keeps the case of the letters typed, which would give "near Mint".
        suggested = (each for each in _SUGGESTIONS.get(self.key, ()) if each.lower() == text.lower())
        return next(suggested, text) if self.text() != self._first_text else text


def _count(text: str) -> int:
    count = whole_number(text.strip())
    if count is None or count > limits.COPIES_OWNED:
        raise InputError(f"Copies must be a whole number from 0 to {limits.COPIES_OWNED:,}.")
    return count


class _Form(Dialog):
    """Stays open, and says why, when what was typed cannot be used."""

    def __init__(self, parent: QWidget, title: str, confirm: str) -> None:
        super().__init__(parent, title, confirm)
        self.mistake = label(tone="bad", wrap=True)
        self.buttons.insertWidget(0, self.mistake, 100)

    def apply(self) -> None:
        raise NotImplementedError

    def accept(self) -> None:
        try:
            self.apply()
        except InputError as error:
            self.mistake.setText(str(error))
        else:
            super().accept()


class CopiesDialog(_Form):
    """All the holdings of one card, in every printing."""

    def __init__(self, parent: QWidget, context: Context, game: Game, printing: str) -> None:
        number, self._collection, self._game = card_number(printing), context.workspace.collection, game
        card = context.workspace.catalogue.pool(game).get(number)
        self._label = card.label if card else number
        super().__init__(parent, f"Copies of {self._label}", "Done")
        held = self._collection.held_printings(game).get(number, ())
        self._printing = printing
        self._printings = {each.id: each.kind for each in (card.printings if card else ())}
        self._printings |= {each: "" for each in (*held, printing) if each not in self._printings}
        holdings = sorted(self._collection.holdings(game, held), key=lambda each: each.printing != printing)
        self._before = holdings[:_MOST_LINES]
        self.lines: list[tuple[QComboBox, dict[str, _Field]]] = []
        self._grid = QGridLayout()
        self._grid.setSpacing(6)
        self._grid.setColumnStretch(len(_TITLES), 1)
        for position, title in enumerate(("Printing", *_TITLES.values())):
            self._grid.addWidget(label(title, "caption"), 0, position)
        self.add_button = button("Add a line", self._add_new_line, role="flat", icon="plus")
        self._sheet = QWidget()
        self._sheet.setLayout(column(self._grid, row(self.add_button, STRETCH), STRETCH))
        scroller = QScrollArea(widgetResizable=True)
        scroller.setWidget(self._sheet)
        self._last_in_tab_order: QWidget = scroller
        scroller.setMinimumSize(840, 100 + 36 * min(max(len(self._before), 2), 8))
        advice = "Every detail is optional. Copies that differ go on lines of their own."
        if len(holdings) > _MOST_LINES:
            advice += f" These are the first {_MOST_LINES} of {len(holdings):,} lines; the table shows them all."
        self.add(label(advice, "muted", wrap=True))
        self.add(scroller, grow=True)
        for holding in self._before or [Holding(printing, 1)]:
            self._add_line(holding)
        self.lines[0][1]["copies"].setFocus()
        self.lines[0][1]["copies"].selectAll()

    def apply(self) -> None:
        after = [
            Holding(printing.currentData(), **{key: field.value() for key, field in fields.items()})
            for printing, fields in self.lines
        ]
        self._collection.exchange(self._game, self._before, after, f"edit the copies of {self._label}")

    def _add_new_line(self) -> None:
        self._add_line(Holding(self._printing, 1))
        self.lines[-1][1]["copies"].setFocus()

    def _add_line(self, holding: Holding) -> None:
        printing = choice("Printing", {each: f"{each} {kind}"[:36].strip() for each, kind in self._printings.items()})
        printing.setCurrentIndex(printing.findData(holding.printing))
        fields = {key: _Field(key, holding) for key in _TITLES}
        for key, width in _WIDTHS.items():
            fields[key].setFixedWidth(width)
        remove = icon_button("close", "Remove this line")
        widgets, place = (printing, *fields.values(), remove), self._grid.rowCount()
        remove.clicked.connect(partial(self._remove_line, widgets))
        for position, widget in enumerate(widgets):
            self._grid.addWidget(widget, place, position)
            widget.show()
        for first, second in pairwise((self._last_in_tab_order, *widgets, self.add_button)):
            QWidget.setTabOrder(first, second)
        self._last_in_tab_order = remove
        self.lines.append((printing, fields))

    def _remove_line(self, widgets: Sequence[QWidget], _checked: bool = False) -> None:
        self.lines = [line for line in self.lines if line[0] is not widgets[0]]
        for widget in widgets:
            widget.hide()


class EditRowsDialog(_Form):
    """Only the fields that the user changes are applied."""

    def __init__(self, parent: QWidget, rows: Sequence[Holding], then: Callable[[list[Holding]], object]) -> None:
        super().__init__(parent, f"Edit {counted(len(rows), 'row')}", "Apply")
        self._rows, self._then = rows, then
        self._touched: set[str] = set()
        self.fields = {key: _Field(key, rows[0]) for key in _TITLES}
        form = QFormLayout()
        for key, field in self.fields.items():
            first = getattr(rows[0], key)
            if any(getattr(each, key) != first for each in rows):
                field.clear()
                field.setPlaceholderText("Varies; left as it is")
            field.textChanged.connect(partial(self._touch, field))
            form.addRow(_TITLES[key], field)
        self.add(label("What you change here is set on every selected row.", "muted"))
        self.add(form)
        self.fields["copies"].setFocus()

    def apply(self) -> None:
        changes = {key: self.fields[key].value() for key in self._touched}
        if changes and "copies" not in changes and not any(each.copies for each in self._rows):
            raise InputError("You own none of these yet. Give the number of copies too.")
        self._then([each._replace(**changes) for each in self._rows])

    def _touch(self, field: _Field, _text: str) -> None:
        self._touched.add(field.key)
        field.setPlaceholderText("" if field.key == "copies" else "Cleared on every row")


class AddDeckDialog(_Form):
    """Adds every card of a starter deck or a stored deck."""

    def __init__(self, parent: QWidget, context: Context, game: Game) -> None:
        super().__init__(parent, "Add a deck's cards to the collection", "Add the cards")
        self._context, self._game = context, game
        # The starter decks as sold come from the game, since the stored examples may be edited or deleted.
        starters = game.decks.examples()
        stored = [each.deck for each in context.workspace.decks.all(game) if each.deck.size()]
        self._decks: list[Deck] = [*starters, *(deck for deck in stored if deck not in starters)]
        titles = {
            str(at): f"{deck.name[:60]} ({'starter deck, ' * (at < len(starters))}{counted(deck.size(), 'card')})"
            for at, deck in enumerate(self._decks)
        }
        self.deck = choice("Deck", titles)
        self.times = QSpinBox(minimum=1, maximum=99)
        self.times.setAccessibleName("How many of this deck")
        form = QFormLayout()
        form.addRow("Deck", self.deck)
        form.addRow("How many", row(self.times, STRETCH))
        self.add(form)
        self.confirm.setEnabled(bool(self._decks))

    def apply(self) -> None:
        deck, times = self._decks[self.deck.currentIndex()], self.times.value()
        self._context.workspace.collection.add_deck(self._game, deck, times)
        self._context.notify(f"Added {counted(deck.size() * times, 'card')} from {deck.name}", undoable=True)
