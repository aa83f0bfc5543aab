"""Every broken rule, and under them the advice, which has no say in legality."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from deckwright.engine.deck_rules import Problem
from deckwright.ui import theme
from deckwright.ui.decks.editor import DeckEditor

_CARDS = Qt.ItemDataRole.UserRole


class ProblemList(QListWidget):
    def __init__(self, editor: DeckEditor) -> None:
        super().__init__()
        self._editor = editor
        self._advice: Sequence[Problem] = ()
        self._shown: list[tuple[str, str, str, tuple[str, ...]]] = []
        self.setAccessibleName("Problems and advice")
        self.setWordWrap(True)
        self.setFont(theme.font(12))
        self.setIconSize(QSize(15, 15))
        self.setProperty("dense", True)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemClicked.connect(self._single_out)
        self.itemActivated.connect(self._single_out)
        editor.changed.connect(self.refresh)
        editor.opened.connect(self.show_advice)
        self.refresh()

    def show_advice(self, advice: Sequence[Problem] = ()) -> None:
        self._advice = advice
        self.refresh()

    def refresh(self) -> None:
        editor = self._editor
        problems = sorted(editor.verdict.problems, key=lambda problem: problem.severity)
        lines = [("warning", "bad" if p.severity == "error" else "warn", p.message, p.cards) for p in problems]
        if editor.verdict.legal:
            title = next(each.title for each in editor.game.decks.formats if each.id == editor.verdict.format)
            when = f" on {editor.chosen_day}" if editor.chosen_day else ""
            lines.insert(0, ("check", "good", f"Legal in {title}{when}.", ()))
        lines += [("info", "accent", f"Advice: {each.message}", each.cards) for each in self._advice]
        if lines != self._shown:
            self._shown = lines
            self.clear()
            for icon, tone, message, cards in lines:
                item = QListWidgetItem(theme.icon(icon, tone), message, self)
                item.setData(_CARDS, cards)

    def _single_out(self, item: QListWidgetItem) -> None:
        self._editor.singled_out.emit(tuple(item.data(_CARDS) or ()))
