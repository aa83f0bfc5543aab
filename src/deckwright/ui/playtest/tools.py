"""Menus for the manual tools that the game offers."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFormLayout, QLineEdit, QMenu, QSpinBox, QWidget

from deckwright.engine.play import Action
from deckwright.engine.table import Tool
from deckwright.ui.card_face import plain_brackets
from deckwright.ui.playtest.board import Board
from deckwright.ui.playtest.board_input import BoardInput
from deckwright.ui.playtest.scene import Spot
from deckwright.ui.playtest.view import Placed
from deckwright.ui.widgets.basics import button, literal
from deckwright.ui.widgets.dialogs import Dialog

CONCEDE = "concede"
_AT_HAND = 6  # tools shown beside a manual ability
_LARGEST = 99_999
_LONGEST_ENTRY = 90


def add_entry(menu: QMenu, title: str, run: Callable[[], object], *, enabled: bool = True, keys: str = "") -> None:
    title = title if len(title) <= _LONGEST_ENTRY else f"{title[:_LONGEST_ENTRY]}…"
    entry = menu.addAction(literal(plain_brackets(title)) + (f"\t{keys}" if keys else ""))
    entry.setEnabled(enabled)
    entry.triggered.connect(lambda: run())


class Tools:
    def __init__(self, board: Board, hands: BoardInput) -> None:
        self._board, self._hands = board, hands
        self._tools = board.mat.game.play.tools
        self._seat_tools = [tool for tool in self._tools if not tool.needs_card and tool.kind != CONCEDE]

    def fill_menu(self, menu: QMenu) -> None:
        """The tools that need no card: the user's own, then the other seat's."""
        view = self._board.view
        menu.clear()
        self._add_seat_tools(menu, view.seat)
        menu.addSeparator()
        self._add_seat_tools(menu.addMenu(literal(f"For {view.names[1 - view.seat]}")), 1 - view.seat)
        if any(tool.needs_card for tool in self._tools):
            menu.addSeparator()
            menu.addAction("Right-click a card for its tools").setEnabled(False)

    def pop_up(self, spot: Spot | None, where: QPoint) -> None:
        menu = QMenu(self._board)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if spot is None:
            self.fill_menu(menu)
        else:
            self._fill_card_menu(menu, spot)
        menu.popup(where)

    def at_hand(self) -> list[QWidget]:
        """Buttons to show beside a manual ability."""
        seat = self._board.view.seat
        buttons: list[QWidget] = []
        for tool in self._seat_tools[:_AT_HAND]:
            each = button(tool.title + _dots(tool))
            if tool.text_choices:
                menu = QMenu(each)
                self._add_choices(menu, tool, Action(tool.kind, target=seat))
                each.setMenu(menu)
            else:
                each.clicked.connect(partial(self._ask, tool, Action(tool.kind, target=seat)))
            each.setStyleSheet("padding: 3px 8px; font-size: 12px;")
            buttons.append(each)
        return buttons

    def _fill_card_menu(self, menu: QMenu, spot: Spot) -> None:
        board, view = self._board, self._board.view
        placed, zone = view.pieces[spot.piece.id], spot.zone
        if spot.is_pile:
            add_entry(menu, f"Spread out the {zone.title.lower()}", lambda: board.open_pile((zone.id, zone.seat)))
            self._add_seat_tools(menu, zone.seat, zone.id)
            menu.addSeparator()
        menu.addAction(literal(f"Top card: {placed.name}" if spot.is_pile else placed.name)).setEnabled(False)
        for action in view.moves.get(spot.piece.id, ()):
            add_entry(menu, view.state.label(action).text, partial(self._hands.acted.emit, action))
        menu.addSeparator()
        for tool in self._tools:
            if tool.needs_card and (not tool.zones or zone.id in tool.zones):
                self._add_tool(menu, tool, Action(tool.kind, spot.piece.id))
        if parts := (*spot.piece.under, *spot.piece.attached):
            beneath = menu.addMenu("Cards in this stack")
            for part in parts:
                self._add_part(beneath, view.pieces[part.id])

    def _add_part(self, menu: QMenu, part: Placed) -> None:
        own = menu.addMenu(literal(part.name))
        for tool in self._tools:
            if tool.needs_card and not tool.zones:
                self._add_tool(own, tool, Action(tool.kind, part.piece.id))

    def _add_seat_tools(self, menu: QMenu, seat: int, zone_id: str = "") -> None:
        for tool in self._seat_tools:
            if not zone_id or zone_id in self._board.mat.piles_of(tool):
                self._add_tool(menu, tool, Action(tool.kind, target=seat))

    def _add_tool(self, menu: QMenu, tool: Tool, action: Action) -> None:
        acting = self._board.view.acting
        if tool.text_choices:
            choices = menu.addMenu(literal(tool.title))
            choices.setEnabled(acting)
            self._add_choices(choices, tool, action)
        else:
            add_entry(menu, tool.title + _dots(tool), partial(self._ask, tool, action), enabled=acting)

    def _add_choices(self, menu: QMenu, tool: Tool, action: Action) -> None:
        menu.setStyleSheet("QMenu { menu-scrollable: 0; }")
        for text, title in tool.text_choices:
            add_entry(menu, title + _dots(tool), partial(self._ask, tool, action._replace(text=text)))

    def _ask(self, tool: Tool, action: Action) -> None:
        """Get the number or text that the tool takes, if any."""
        wants_text = bool(tool.text_title) and not tool.text_choices
        if not tool.value_title and not wants_text:
            self._use(tool, action)
            return
        dialog, form = Dialog(self._board, tool.title, "Apply"), QFormLayout()
        dialog.setMinimumWidth(300)
        number = QSpinBox(minimum=-_LARGEST, maximum=_LARGEST, singleStep=tool.value_step)
        number.setValue(tool.value_default)
        text = QLineEdit(maxLength=200)
        fields = [(tool.text_title, text)] * wants_text + [(tool.value_title, number)] * bool(tool.value_title)
        for title, field in fields:
            field.setAccessibleName(title)
            form.addRow(literal(title), field)
        dialog.add(form)

        def use() -> None:
            chosen = action._replace(value=number.value() if tool.value_title else 0)
            self._use(tool, chosen._replace(text=text.text().strip()) if wants_text else chosen)

        dialog.accepted.connect(use)
        dialog.open()
        fields[0][1].setFocus()
        fields[0][1].selectAll()

    def _use(self, tool: Tool, action: Action) -> None:
        board = self._board
        board.setFocus()
        if not tool.needs_target:
            self._hands.acted.emit(action)
            return
        state, pieces = board.view.state, board.view.pieces
        in_play = [placed for placed in pieces.values() if placed.zone.layout == "row" and placed.host is None]
        aimed = [action._replace(target=each.piece.id) for each in in_play if each.piece.id != action.card]
        allowed = [each for each in aimed if not state.why_not(each)]
        if not allowed:
            self._hands.refused.emit(state.why_not(aimed[0]) if aimed else "There is no card in play to use that on.")
            return
        if board.scene.tray is not None and not board.folded:
            board.toggle_tray()  # it may cover a target
        self._hands.offer(action.card, allowed)
        self._hands.described.emit(f"{tool.title}: choose a card in play, or press Esc.")


def _dots(tool: Tool) -> str:
    return "…" if tool.value_title or tool.needs_target or (tool.text_title and not tool.text_choices) else ""
