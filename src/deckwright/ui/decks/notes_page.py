"""The deck's tags and notes. What is typed is saved after a pause, or at once on leaving."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from deckwright.ui.decks.editor import DeckEditor, split_tags
from deckwright.ui.decks.page import DeckPage
from deckwright.ui.widgets.basics import column, label

_PAUSE_MS = 1_000


class NotesPage(DeckPage):
    def __init__(self, editor: DeckEditor) -> None:
        super().__init__(editor)
        self._deck_id = ""
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._typed = False
        self.tags = QLineEdit(placeholderText="Separate tags with commas: locals, aggro")
        self.tags.setAccessibleName("Deck tags")
        self.notes = QPlainTextEdit(placeholderText="The plan, match-ups, what to try next…", tabChangesFocus=True)
        self.notes.setAccessibleName("Deck notes")
        fields = (label("Tags", "caption"), self.tags, label("Notes", "caption"), self.notes)
        self.setLayout(column(*fields, spacing=5, margin=2, grow=self.notes))
        for field in (self.tags, self.notes):
            field.installEventFilter(self)
            field.textChanged.connect(self._start_pause)
        self._pause.timeout.connect(self.store)
        editor.leaving.connect(self.store)

    def refresh(self) -> None:
        stored, deck = self.editor.stored, self.editor.deck
        self.setEnabled(stored is not None)
        if self._typed and (stored.id if stored else "") != self._deck_id:
            self.store()  # into the deck that it was typed for, which this opens again
        elif not self._typed:
            self._deck_id = stored.id if stored else ""
            if split_tags(self.tags.text()) != deck.tags:
                self.tags.setText(", ".join(deck.tags))
            if self.notes.toPlainText() != deck.notes:
                self.notes.setPlainText(deck.notes)
            self._typed = False

    def store(self) -> None:
        if not self._typed:
            return
        editor, self._typed = self.editor, False
        if stored := editor.workspace.decks.get(self._deck_id):
            deck = replace(stored.deck, tags=split_tags(self.tags.text()), notes=self.notes.toPlainText())
            editor.workspace.decks.save(stored.id, deck, f"edit the notes of {deck.name}")
        else:
            self.refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusOut, QEvent.Type.Hide):
            self.store()
        return False

    def _start_pause(self) -> None:
        self._typed = True
        self._pause.start()
