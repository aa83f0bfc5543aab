"""The preview of a collection file, with a column mapper. Nothing is stored until the user confirms."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QPlainTextEdit, QRadioButton, QWidget

from deckwright.engine import limits
from deckwright.engine.game import Game
from deckwright.engine.spreadsheet import Table
from deckwright.engine.text import counted
from deckwright.services.collection.lists import name_of
from deckwright.services.collection.reading import Reading, read_collection, read_with_columns
from deckwright.services.collection.transfer import import_collection, new_decks
from deckwright.services.files import read_file
from deckwright.ui.collection.holdings_table import DETAIL_COLUMNS
from deckwright.ui.collection.page import choice
from deckwright.ui.collection.rows_table import Column, RowsTable, count_column
from deckwright.ui.context import Context
from deckwright.ui.jobs import Job
from deckwright.ui.widgets.basics import STRETCH, ElidedLabel, button, label, row, set_tone
from deckwright.ui.widgets.dialogs import Dialog

_MAPPED = {
    "number": "Card number",
    "count": "Count",
    "name": "Name",
    "set": "Set code",
    "game": "Game",
    "language": "Language",
    "condition": "Condition",
    "location": "Location",
    "price": "Price paid",
    "note": "Note",
}
_FAULTS_SHOWN = 200


class ImportDialog(Dialog):
    def __init__(self, parent: QWidget, context: Context, game: Game, path: Path) -> None:
        super().__init__(parent, f"Import {path.name[:80]}", "Import")
        self.reading: Reading | None = None
        self._context, self._workspace, self._game = context, context.workspace, game
        self._job: Job | None = None
        self._storing = False
        self.summary = ElidedLabel()
        self.columns_button = button("Columns", role="flat", icon="table")
        self.columns_button.setCheckable(True)
        self.obstacle = label(tone="bad", wrap=True)
        self.mapper = QWidget()
        self.pickers: dict[str, QComboBox] = {}
        self.preview = RowsTable("Cards in the file", self._preview_columns())
        self.remarks = QPlainTextEdit(readOnly=True)
        self.remarks.setAccessibleName("Problems and warnings")
        self.remarks.setFixedHeight(92)
        self.skip_faults = QCheckBox()
        self.adding = QRadioButton("Add to my collection")
        self.adding.setChecked(True)
        self.replacing = QRadioButton("Replace my collection")
        self.outcome = ElidedLabel(role="muted")
        self.add(row(self.summary, self.columns_button, grow=self.summary))
        for each in (self.obstacle, self.mapper, self.preview, self.remarks, self.skip_faults):
            self.add(each, grow=each is self.preview)
        self.add(row(self.adding, self.replacing, STRETCH, spacing=18))
        self.buttons.insertWidget(0, self.outcome, 100)
        for each in (self.columns_button, self.obstacle, self.mapper, self.remarks, self.skip_faults):
            each.hide()
        self.resize(860, 600)
        self.columns_button.toggled.connect(self.mapper.setVisible)
        self.skip_faults.toggled.connect(self._show_outcome)
        self.replacing.toggled.connect(self._show_outcome)
        self._read(lambda: read_collection(self._workspace, read_file(path, limits.TABLE_FILE_BYTES), prefer=game))

    def accept(self) -> None:
        reading, replacing = self.reading, self.replacing.isChecked()
        if reading is None or not self.confirm.isEnabled():
            return
        self._set_storing(True)
        self._context.jobs.start(
            self,
            lambda job: import_collection(self._workspace, reading, replacing=replacing),
            done=self._finish,
            failed=self._fail_to_store,
        )

    def reject(self) -> None:
        if not self._storing:  # a transaction under way cannot be called off, only undone
            super().reject()

    def _preview_columns(self) -> list[Column]:
        def name(printing: str) -> str:
            return name_of(printing, self._workspace.catalogue.pool(self._game))

        return [
            count_column("Copies", lambda each: each.copies, 66),
            Column("Number", lambda each: each.printing, 110, tone=lambda each: "muted"),
            Column(
                "Name",
                lambda each: name(each.printing) or "Not in the card list",
                tone=lambda each: "" if name(each.printing) else "warn",
            ),
            *DETAIL_COLUMNS,
        ]

    def _read(self, read: Callable[[], Reading]) -> None:
        if self._job:
            self._job.cancel()
        self.reading = None
        self.summary.setText("Reading…")
        self._show_outcome()
        self._job = self._context.jobs.start(self, lambda job: read(), done=self._show, failed=self._fail)

    def _show(self, reading: Reading) -> None:
        self._job, self.reading, self._game = None, reading, reading.game
        copies = counted(sum(each.copies for each in reading.holdings), "copy", "copies")
        found = f"{copies} of {counted(len({each.printing for each in reading.holdings}), 'printing')}"
        if reading.decks:
            new = len(new_decks(self._workspace, reading))
            found += f" and {counted(new, 'deck')}"
            found += f" ({len(reading.decks) - new} already stored)" if new < len(reading.decks) else ""
        self.summary.setText(
            reading.source if reading.obstacle else f"{reading.source} · {reading.game.title} · {found}"
        )
        self._say_obstacle(reading.obstacle)
        self.preview.set_rows(reading.holdings)
        more = len(reading.faults) - _FAULTS_SHOWN
        remarks = [
            *reading.faults[:_FAULTS_SHOWN],
            *[f"And {more:,} more."] * (more > 0),
            *reading.warnings[:_FAULTS_SHOWN],
        ]
        self.remarks.setPlainText("\n".join(f"• {each}" for each in remarks))
        self.remarks.setVisible(bool(remarks))
        self.skip_faults.setText(f"Import without the {counted(len(reading.faults), 'row')} that cannot be read")
        self.skip_faults.setChecked(False)
        self.skip_faults.setVisible(bool(reading.faults and reading.holdings))
        if reading.table and not self.pickers:
            self._make_mapper(reading.table)
            self.columns_button.setChecked(bool(reading.obstacle))
        self._show_outcome()

    def _make_mapper(self, table: Table) -> None:
        headings = {
            str(at): cell.strip()[:40] or f"Column {at + 1}" for at, cell in enumerate(table.header.cells[:256])
        }
        grid = QGridLayout(self.mapper)
        grid.setContentsMargins(0, 0, 0, 4)
        grid.setVerticalSpacing(3)
        for position, (key, title) in enumerate(_MAPPED.items()):
            picker = choice(f"Column for {title}", {"": "One copy a row" if key == "count" else "None", **headings})
            picker.setMinimumWidth(100)
            picker.setCurrentIndex(table.columns.get(key, -1) + 1)
            picker.activated.connect(lambda: self._remap(table))
            line, place = divmod(position, 5)
            grid.addWidget(label(title, "caption"), 2 * line, place)
            grid.addWidget(picker, 2 * line + 1, place)
            grid.setColumnStretch(place, 1)
            self.pickers[key] = picker
        self.columns_button.show()

    def _remap(self, table: Table) -> None:
        columns = {key: int(picker.currentData()) for key, picker in self.pickers.items() if picker.currentData()}
        game = self._game
        self._read(lambda: read_with_columns(self._workspace, game, table, columns))

    def _show_outcome(self) -> None:
        reading, replacing = self.reading, self.replacing.isChecked()
        usable = (
            reading is not None and not reading.obstacle and bool(reading.holdings or (reading.decks and not replacing))
        )
        blocked = reading is not None and bool(reading.faults) and not self.skip_faults.isChecked()
        self.confirm.setEnabled(usable and not blocked and not self._storing)
        set_tone(self.outcome, "bad" if blocked else "warn" if replacing else "")
        if reading is None or not (usable or blocked):
            self.outcome.setText("")
        elif blocked:
            self.outcome.setText(f"{counted(len(reading.faults), 'row')} cannot be read.")
        else:
            before = self._workspace.collection.by_number(reading.game).total()
            after = sum(each.copies for each in reading.holdings) + (0 if replacing else before)
            self.outcome.setText(f"From {before:,} copies to {after:,}. A backup is made first, and you can undo this.")

    def _say_obstacle(self, text: str) -> None:
        self.obstacle.setText(text)
        self.obstacle.setVisible(bool(text))

    def _fail(self, error: BaseException) -> None:
        self._job = None
        self.summary.setText("This file cannot be imported.")
        self._say_obstacle(str(error))

    def _set_storing(self, storing: bool) -> None:
        self._storing = storing
        for each in (self.cancel, self.mapper, self.adding, self.replacing, self.skip_faults):
            each.setEnabled(not storing)
        self._show_outcome()
        if storing:
            self.outcome.setText("Backing up and importing…")

    def _fail_to_store(self, error: BaseException) -> None:
        self._set_storing(False)
        self._say_obstacle(f"Nothing was imported. {error}")

    def _finish(self, changed: bool) -> None:
        assert self.reading is not None
        copies = counted(sum(each.copies for each in self.reading.holdings), "copy", "copies")
        self._context.notify(f"Imported {copies} into the {self._game.title} collection", undoable=changed)
        super().accept()
