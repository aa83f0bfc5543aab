"""Before a game: set one up, open a saved one, or see how a deck has fared."""

from collections.abc import Sequence
from datetime import datetime

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHeaderView, QStackedWidget, QTreeWidget, QTreeWidgetItem, QWidget

from deckwright.engine.game import Game
from deckwright.services.playtest.results import clear_record, record_of
from deckwright.services.playtest.saves import SavedGame, SavedGames
from deckwright.services.playtest.starting import opponent_title
from deckwright.ui.context import Context
from deckwright.ui.playtest.matchup import Matchup
from deckwright.ui.playtest.new_game_form import NewGameForm
from deckwright.ui.widgets.basics import STRETCH, EmptyState, button, column, label, panel, row


class _Listing(QStackedWidget):
    """Rows, or advice while there are none."""

    def __init__(self, name: str, headings: Sequence[str], empty: EmptyState) -> None:
        super().__init__()
        self.rows = QTreeWidget()
        self.rows.setAccessibleName(name)
        self.rows.setHeaderLabels(headings)
        self.rows.setRootIsDecorated(False)
        self.rows.setUniformRowHeights(True)
        header = self.rows.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.addWidget(empty)
        self.addWidget(self.rows)

    def show_rows(self, rows: Sequence[Sequence[str]]) -> None:
        self.rows.clear()
        self.rows.addTopLevelItems([QTreeWidgetItem(cells) for cells in rows])
        self.setCurrentIndex(int(bool(rows)))


class Lobby(QWidget):
    start_wanted = Signal(object)  # a `NewGame`
    open_wanted = Signal(str)
    position_wanted = Signal()
    back_wanted = Signal()

    def __init__(self, context: Context, game: Game, saves: SavedGames) -> None:
        super().__init__()
        self._context, self._saves = context, saves
        self._saved: list[SavedGame] = []
        self.form = NewGameForm(context, game)
        self.matchup = Matchup(context, game)
        self.start_button = button("Deal", self._start, role="primary", icon="play")
        self.start_button.setMinimumSize(130, 36)
        self.back_button = button("Back to the game", self.back_wanted.emit, icon="back")
        self.open_button = button("Open", self._open)
        self.delete_button = button("Delete", self._delete)
        self.clear_button = button("Clear", self._clear_results, role="flat")
        self.summary = label(role="muted", wrap=True)
        self._no_decks = label("There is no deck to play yet. Make one on the Decks screen.", tone="warn", wrap=True)
        no_saves = EmptyState("No saved games", "The game in progress is always kept. Save it by name to keep more.")
        no_results = EmptyState("No results yet", "Each game that you finish with this deck is recorded here.")
        self.saved = _Listing("Saved games", ("Name", "Saved"), no_saves)
        self.results = _Listing("Results", ("Opponent", "Result", "Turns", "Mulligan", "Played"), no_results)

        starting = row(self.back_button, STRETCH, self.start_button)
        parts = (label("New game", "title"), self.matchup, self.form, self._no_decks, starting)
        new = panel(column(*parts, spacing=12, margin=20, grow=self.matchup))
        position = button("Open a position…", self.position_wanted.emit)
        saved_top = row(label("Saved games", "heading"), STRETCH, position, self.delete_button, self.open_button)
        results_top = row(label("Results of this deck", "heading"), STRETCH, self.clear_button)
        lists = column(
            panel(column(results_top, self.summary, self.results, spacing=4, margin=14, grow=self.results)),
            panel(column(saved_top, self.saved, margin=14, grow=self.saved)),
        )
        new.setFixedWidth(600)
        lists.setStretch(0, 1)
        lists.setStretch(1, 1)
        both = QWidget()
        both.setLayout(row(new, lists, grow=lists))
        both.setMaximumSize(1400, 820)
        layout = row(margin=8)
        layout.addStretch()
        layout.addWidget(both, 1000)
        layout.addStretch()
        self.setLayout(layout)
        self.setFocusProxy(self.form.deck)

        self.form.deck_changed.connect(self._show_results)
        self.form.deck_changed.connect(self._show_matchup)
        self.form.opponent_changed.connect(self._show_matchup)
        self.form.seed.returnPressed.connect(self._start)
        self.saved.rows.itemActivated.connect(self._open)

    def refresh(self) -> None:
        self.form.refresh()
        self._saved = self._saves.all()
        self.saved.show_rows([(each.name, _when(each.updated)) for each in self._saved])
        if first := self.saved.rows.topLevelItem(0):
            self.saved.rows.setCurrentItem(first)
        self.open_button.setEnabled(bool(self._saved))
        self.delete_button.setEnabled(bool(self._saved))
        self.start_button.setEnabled(bool(self.form.deck_id))
        self._no_decks.setVisible(not self.form.deck_id)

    def _show_matchup(self) -> None:
        wanted = self.form.wanted()
        self.matchup.show_decks(wanted.deck_id, wanted.opponent_deck_id, opponent_title(wanted.opponent))

    def _show_results(self) -> None:
        record = record_of(self._context.workspace, self.form.deck_id)
        self.summary.setText(record.summary)
        self.summary.setVisible(bool(record.games))
        self.clear_button.setVisible(bool(record.games))
        self.results.show_rows(
            [
                (each.opponent, each.result.capitalize(), str(each.turn), "Yes" * each.mulligan, _when(each.played))
                for each in record.games
            ]
        )

    def _start(self) -> None:
        if self.form.deck_id:
            self.form.remember()
            self.start_wanted.emit(self.form.wanted())

    def _chosen_save(self) -> SavedGame:
        return self._saved[max(self.saved.rows.currentIndex().row(), 0)]

    def _open(self) -> None:
        self.open_wanted.emit(self._chosen_save().id)

    def _delete(self) -> None:
        saved = self._chosen_save()
        self._saves.delete(saved)
        self._context.notify(f"Deleted {saved.name}", undoable=True)

    def _clear_results(self) -> None:
        clear_record(self._context.workspace, self.form.deck_id)
        self._context.notify("Cleared this deck’s results", undoable=True)


def _when(timestamp: str) -> str:
    return datetime.fromisoformat(timestamp).astimezone().strftime("%Y-%m-%d %H:%M")
