"""The card pool as a table that sorts by any column."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QMimeData, QModelIndex, QPersistentModelIndex, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from deckwright.engine.card import natural_key
from deckwright.engine.card_rules import Field
from deckwright.engine.text import fold
from deckwright.ui import theme
from deckwright.ui.decks.editor import DeckEditor
from deckwright.ui.decks.painting import Type, width_of, write
from deckwright.ui.widgets.card_grid import CARD_MIME, Marks, Tile, card_mime

_Index = QModelIndex | QPersistentModelIndex
_TOP = QModelIndex()
_DISPLAY = int(Qt.ItemDataRole.DisplayRole)
_TEXT_ROLES = (_DISPLAY, int(Qt.ItemDataRole.AccessibleTextRole))
_CELL = Type(12)
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled
_NUMBER, _NAME = 1, 2
_SAMPLE_SIZE, _ROW_HEIGHT = 40, 25


class _PoolModel(QAbstractTableModel):
    def __init__(self, editor: DeckEditor, marks_of: Callable[[Tile], Marks]) -> None:
        super().__init__()
        self.tiles: Sequence[Tile] = ()
        cards = list(editor.pool)
        self.sample = [Tile(card, card.number) for card in cards[:: max(len(cards) // _SAMPLE_SIZE, 1)]]
        # Numbers are narrow, so with them first the most columns show without scrolling.
        fields = sorted(
            editor.game.cards.fields,
            key=lambda field: not any(isinstance(field.value_of(tile.card), int) for tile in self.sample),
        )
        self.columns: list[Field[Any]] = [
            Field("deck", "Deck", lambda card: editor.copies[card.number] or None),
            Field("number", "Number", lambda card: card.number),
            Field("name", "Name", lambda card: card.name),
            Field("owned", "Own", lambda card: editor.owned[card.number] or None),
            *fields,
        ]
        self._marks_of = marks_of
        self._found: Sequence[Tile] = ()
        self._order = (-1, Qt.SortOrder.AscendingOrder)

    def show(self, tiles: Sequence[Tile]) -> None:
        self._found = tiles
        self.sort(*self._order)

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        """A card without the value comes last either way, since that is not zero."""
        self.beginResetModel()
        self._order, self.tiles = (column, order), self._found
        if column >= 0:
            value_of = self.columns[column].value_of
            valued = [(value_of(tile.card), tile) for tile in self._found]
            known = [pair for pair in valued if pair[0] is not None]
            known.sort(key=lambda pair: _sort_key(pair[0]), reverse=order == Qt.SortOrder.DescendingOrder)
            self.tiles = [tile for _, tile in known] + [tile for value, tile in valued if value is None]
        self.endResetModel()

    def rowCount(self, parent: _Index = _TOP) -> int:
        return len(self.tiles)

    def columnCount(self, parent: _Index = _TOP) -> int:
        return len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        return self.columns[section].title if role == _DISPLAY and orientation == Qt.Orientation.Horizontal else None

    def data(self, index: _Index, role: int = _DISPLAY) -> Any:
        return self.text(self.tiles[index.row()], index.column()) if role in _TEXT_ROLES else None

    def is_flagged(self, row: int) -> bool:
        return bool(self._marks_of(self.tiles[row]).flag)

    def text(self, tile: Tile, column: int) -> str:
        value = tile.printing if column == _NUMBER else self.columns[column].value_of(tile.card)
        if column == _NAME and (flag := self._marks_of(tile).flag):
            return f"{value} ({flag})"
        return "" if value is None else str(value)

    def flags(self, index: _Index) -> Qt.ItemFlag:
        return _FLAGS

    def mimeTypes(self) -> list[str]:
        return [CARD_MIME]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        return card_mime(self.tiles[indexes[0].row()].printing)


def _sort_key(value: str | int | None) -> tuple[str | int, ...]:
    return ("", value) if isinstance(value, int) else natural_key(fold(value or ""))


class PoolTable(QTableView):
    """It has the signals and methods of `CardGrid` that the pool uses."""

    pointed = Signal(object)
    chosen = Signal(object, bool)
    stepped = Signal(object, int)
    menu_requested = Signal(object, QPoint)

    def __init__(self, editor: DeckEditor, marks_of: Callable[[Tile], Marks]) -> None:
        super().__init__()
        self._model = _PoolModel(editor, marks_of)
        self.setModel(self._model)
        self.setAccessibleName("Card pool table")
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setProperty("dense", True)
        self.setDragEnabled(True)
        self.setMouseTracking(True)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setHighlightSections(False)
        header.setSectionsMovable(True)
        header.setStretchLastSection(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorClearable(True)
        self.setSortingEnabled(True)
        self._size_columns()
        self.entered.connect(self._point)
        self.selectionModel().currentRowChanged.connect(self._point)

    @property
    def tiles(self) -> Sequence[Tile]:
        return self._model.tiles

    def set_tiles(self, tiles: Sequence[Tile], *, keep_place: bool = False) -> None:
        row, place = self.currentIndex().row(), self.verticalScrollBar().value()
        self._model.show(tiles)
        if keep_place and row >= 0:
            self.select(row)
        self.verticalScrollBar().setValue(place if keep_place else 0)

    def refresh(self) -> None:
        self.viewport().update()

    def current_tile(self) -> Tile | None:
        return self.tiles[self.currentIndex().row()] if self.currentIndex().isValid() else None

    def select(self, row: int) -> None:
        self.selectRow(min(row, len(self.tiles) - 1))

    def _size_columns(self) -> None:
        """From a sample, since measuring every row would take seconds."""
        for column, field in enumerate(self._model.columns):
            widest = max((width_of(self._model.text(tile, column), _CELL) for tile in self._model.sample), default=0)
            most = 190 if column == _NAME else 140
            self.setColumnWidth(column, min(max(widest + 14, width_of(field.title, Type(13, bold=True)) + 16), most))

    def _point(self, index: QModelIndex) -> None:
        if index.isValid():
            self.pointed.emit(self.tiles[index.row()])

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt's own painting asks a Python model eight questions for each cell, which is too slow to scroll."""
        colors, model, room = theme.colors(), self._model, self.viewport().rect()
        spans = [
            (each, self.columnViewportPosition(each), self.columnWidth(each)) for each in range(len(model.columns))
        ]
        spans = [span for span in spans if -span[2] < span[1] < room.width()]
        last = self.rowAt(room.bottom())
        with QPainter(self.viewport()) as painter:
            for row in range(max(self.rowAt(0), 0), last + 1 if last >= 0 else len(self.tiles)):
                tile, top, current = self.tiles[row], self.rowViewportPosition(row), row == self.currentIndex().row()
                if current or row % 2:
                    fill = QColor(colors.accent_soft if current else colors.hover)
                    painter.fillRect(0, top, room.width(), _ROW_HEIGHT, fill)
                for column, left, width in spans:
                    if text := model.text(tile, column):
                        ink = colors.bad if column == _NAME and model.is_flagged(row) else colors.text
                        write(painter, QRect(left + 6, top, width - 8, _ROW_HEIGHT), text, _CELL, ink)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if index.isValid() and event.button() == Qt.MouseButton.LeftButton:
            self.chosen.emit(self.tiles[index.row()], bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        index = self.indexAt(event.pos()) if by_mouse else self.currentIndex()
        if index.isValid():
            self.menu_requested.emit(self.tiles[index.row()], event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, tile = Qt.Key, self.current_tile()
        if tile and event.key() in (key.Key_Return, key.Key_Enter):
            self.chosen.emit(tile, bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        elif tile and event.key() in (key.Key_Plus, key.Key_Equal, key.Key_Minus):
            self.stepped.emit(tile, -1 if event.key() == key.Key_Minus else 1)
        else:
            super().keyPressEvent(event)
